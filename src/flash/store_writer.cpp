#include "flash/store.hpp"
#include "memcard/limits.hpp"

namespace memcard::flash {
namespace {

/// A small record is written whole once its deltas are this many times its size, to keep reading short.
constexpr u32 rebase_factor = 48;

u32 name_size_of(const Key& key) {
  return name_text_at + static_cast<u32>(key.game.size() + key.slot.size());
}

}  // namespace

void Store::write(const Key& key, Ticket& ticket, const Commit& commit, Result& result) {
  const u32 limit = capacity(sector_count_ - 1) - margin();
  const u32 name_size = name_size_of(key);
  const auto size = static_cast<u32>(commit.record.size());
  const u32 whole = cost_of(name_size, size);
  if (commit.record.size() > max_record || whole > limit) {
    return result.set(Status::too_large, Cause::record_too_large);
  }

  Census census;
  look_up(key, false, census);
  Draft draft{.id = census.id,
              .flags = 0,
              .size = size,
              .bytes = reinterpret_cast<const u8*>(commit.record.data()),
              .source = no_record,
              .changes_end = 0};
  u32 cost = whole;
  u32 growth = margin();
  u32 old_size = 0;
  Status status = Status::empty;
  if (census.id != no_record && census.flags != removed_name) {
    const FlashRecord& record = table_[census.id];
    if (!commit.overwrite && ticket.commit != record.commit) {
      return result.set(Status::conflict, ticket.commit == 0 ? Cause::not_loaded : Cause::changed_since_load);
    }
    old_size = amount_of(record.extent);
    if (size <= old_size) growth = 0;
    u32 delta = whole;
    if (size == old_size && census.flags == 0) {
      delta = plan_delta(draft, status);
    } else {
      status = check(census.id);
    }
    if (status == Status::loaded && delta == 0 && !failed()) {
      ticket.commit = record.commit;
      return result.set(Status::stored);
    }
    const bool long_history =
        whole <= small_transaction && replayed_ > rebase_factor * whole && census.load + whole <= limit;
    if (status == Status::loaded && delta < whole && !long_history) {
      cost = last_delta_size_ = delta;
    } else {
      draft.changes_end = 0;
    }
  }

  // Collection drops what is left of a record that cannot be read.
  const u32 dropped = status == Status::damaged ? old_size : 0;
  const u32 allowed = limit + margin() + dropped - growth;
  if (commit.overwrite && status != Status::empty && status != Status::damaged) {
    keep_copy(key, census.id, old_size, cost + growth);
    look_up(key, false, census);
  }
  for (;; look_up(key, false, census)) {
    draft.id = census.id != no_record ? census.id : census.free_id;
    if (draft.id != no_record && census.load + cost <= allowed) break;
    if (census.spare_id == no_record || census.load - census.spare_load + cost > allowed) {
      if (!failed()) failure_ = draft.id != no_record ? Cause::no_room : Cause::too_many_records;
      return;
    }
    if (!evict(census.spare_id)) return;
  }
  if (!transact(key, draft, cost, growth, census.load)) return;
  ticket.commit = commit_number(last_frame_);
  result.set(Status::stored);
}

void Store::keep_copy(const Key& key, u32 id, u32 size, u32 other_cost) {
  Census census;
  look_up(key, true, census);
  const Draft copy{.id = census.id != no_record ? census.id : census.free_id,
                   .flags = kept_copy,
                   .size = size,
                   .bytes = nullptr,
                   .source = id,
                   .changes_end = 0};
  const u32 cost = cost_of(name_size_of(key) + 1, size);
  const bool name_taken = census.id != no_record && census.flags == 0;
  if (name_taken || copy.id == no_record || key.slot.size() == limits::name_bytes ||
      census.load + cost + other_cost + margin() > capacity(sound_sectors() - 1)) {
    return;
  }
  if (!transact(key, copy, cost, other_cost, census.load) && failure_ == Cause::no_room)
    failure_ = Cause::none;
}

bool Store::evict(u32 id) {
  const Draft nothing{
      .id = id, .flags = 0, .size = 0, .bytes = nullptr, .source = no_record, .changes_end = 0};
  return transact({{}, {}}, nothing, frame_overhead + name_text_at, 0, max_record << 4U);
}

void Store::remove(const Key& key, Ticket& ticket, Result& result) {
  Census census;
  look_up(key, false, census);
  const Draft note{.id = census.id != no_record ? census.id : census.free_id,
                   .flags = removed_name,
                   .size = 0,
                   .bytes = nullptr,
                   .source = no_record,
                   .changes_end = 0};
  // Once names are lost, an absent record reads as damaged, so a removed one has to say that it is gone.
  const bool noted =
      census.flags == removed_name || (names_lost_ && note.id != no_record &&
                                       transact(key, note, cost_of(name_size_of(key), 0), 0, census.load));
  if (failure_ == Cause::no_room) failure_ = Cause::none;
  if (!noted && !(census.id != no_record ? evict(census.id) : !failed())) return;
  ticket.commit = 0;
  result.set(Status::stored);
}

u32 Store::write_chunk(const Draft& draft, u32 extent, u32 size) {
  const u32 from = amount_of(extent);
  const u32 room = reserve(5) - 4;
  if (size > room) size = room;
  for (u32 done = 0, part = 0; done != size; done += part) {
    part = size - done < window_size ? size - done : window_size;
    Status status = Status::loaded;
    if (draft.source != no_record)
      status = replay(draft.source, {from + done, part, buffers.window, nullptr});
    if (status == Status::damaged) {
      // Collection drops what is left of such a record. Anywhere else, the flash has changed under us.
      if (done != 0 || !collecting_) failure_ = Cause::flash_read_failed;
      return size;
    }
    if (done == 0) {
      last_frame_ = cursor_;
      start_frame(draft.id,
                  chunk_frame | (from + size != draft.size ? more_flag : Type{}) |
                      (status == Status::recovered ? suspect_flag : Type{}),
                  size + 4);
      put_word(extent);
    }
    put(draft.source != no_record ? buffers.window : draft.bytes + from + done, part);
  }
  end_frame();
  return size;
}

void Store::write_base(const Key& key, const Draft& draft) {
  const u32 generation = (table_[draft.id].extent | max_record) + 1;
  const u32 suffix_size = draft.flags == kept_copy ? 1 : 0;
  last_frame_ = cursor_;
  start_frame(draft.id, base_frame | (draft.size != 0 ? more_flag : Type{}), name_size_of(key) + suffix_size);
  put_word(generation | draft.size);
  put_word(commit_number(last_frame_));
  put_word(draft.flags | static_cast<u32>(key.game.size()) << 8U, 2);
  put(key.game.data(), static_cast<u32>(key.game.size()));
  put(key.slot.data(), static_cast<u32>(key.slot.size()));
  put_word(FlashCard::kept_suffix, suffix_size);
  end_frame();

  for (u32 at = 0; at != draft.size && !failed();) at += write_chunk(draft, generation | at, draft.size - at);
}

bool Store::transact(const Key& key, const Draft& draft, u32 size, u32 extra, u32 load) {
  while (!failed() || recover()) {
    if (collect_for(size + extra, spares_for(load + size)) || failed()) continue;
    if (!has_room(size + extra, 1) && sectors_for(size + extra) != 0) {
      failure_ = Cause::no_room;
      return false;
    }
    begin(size);
    if (draft.changes_end != 0) {
      write_delta(draft);
    } else {
      write_base(key, draft);
    }
    if (finish()) {
      untidy_ = head_;
      return true;
    }
  }
  return false;
}

bool Store::finish() {
  const Position from = head_ != 0 ? tail_ : 0;
  if (!commit()) return false;
  index(from);
  // The commit stands, even if it could not be read again.
  if (failed()) mounted_ = false;
  return true;
}

}  // namespace memcard::flash
