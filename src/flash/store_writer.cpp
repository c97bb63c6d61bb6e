#include "flash/store.hpp"
#include "memcard/limits.hpp"

namespace memcard::flash {
namespace {

constexpr Key no_name{{}, {}};

u32 name_size_of(const Key& key) {
  return name_text_at + static_cast<u32>(key.game.size() + key.slot.size());
}

}  // namespace

void Store::write(const Key& key, Ticket& ticket, const Commit& commit, Result& result) {
  Draft draft;
  Draft other;
  if (!plan(key, ticket, commit, draft, result)) return;
  if (draft.source == no_record) {
    if (draft.replaces != Status::empty) draft.replaces = check(draft.id);
  } else if (!plan_delta(draft)) {
    ticket.commit = table_[draft.id].commit;
    return result.set(Status::stored);
  }
  if (commit.overwrite && plan_copy(key, draft, other) && !transact(key, other) &&
      failure_ == Cause::no_room) {
    failure_ = Cause::none;
  }
  while (!place(key, draft, other)) {
    if (!transact(no_name, other)) return;
  }
  if (failed() || !transact(key, draft)) return;
  ticket.commit = commit_number(last_frame_);
  result.set(Status::stored);
}

// These stay out of line, so that their stack is free again before the writing goes deep.
[[gnu::noinline]] bool Store::plan(const Key& key, const Ticket& ticket, const Commit& commit, Draft& draft,
                                   Result& result) {
  const u32 limit = capacity(sector_count_ - 1) - margin();
  const auto size = static_cast<u32>(commit.record.size());
  const u32 whole = cost_of(name_size_of(key), size);
  if (commit.record.size() > max_record || whole > limit) {
    result.set(Status::too_large, Cause::record_too_large);
    return false;
  }

  Census census;
  look_up(key, false, census);
  draft = {.id = census.id,
           .flags = 0,
           .source = no_record,
           .replaces = Status::empty,
           .size = size,
           .bytes = reinterpret_cast<const u8*>(commit.record.data()),
           .changes_end = 0,
           .cost = whole,
           .extra = margin()};
  if (census.id == no_record || census.flags == removed_name) return true;

  if (!commit.overwrite && ticket.commit != table_[census.id].commit) {
    result.set(Status::conflict, ticket.commit == 0 ? Cause::not_loaded : Cause::changed_since_load);
    return false;
  }
  if (size <= census.size) draft.extra = 0;
  draft.replaces = Status::loaded;
  if (size == census.size && census.flags == 0) draft.source = census.id;
  return true;
}

[[gnu::noinline]] bool Store::plan_copy(const Key& key, const Draft& replacement, Draft& copy) {
  if (replacement.replaces > Status::recovered) return false;
  first_frame(replacement.id);
  const u32 size = amount_of(extent_);
  Census census;
  look_up(key, true, census);
  copy = {.id = census.row,
          .flags = kept_copy,
          .source = replacement.id,
          .replaces = Status::empty,
          .size = size,
          .bytes = nullptr,
          .changes_end = 0,
          .cost = cost_of(name_size_of(key) + 1, size),
          .extra = replacement.cost + margin()};
  const bool name_taken = census.id != no_record && census.flags == 0;
  return !name_taken && copy.id != no_record && key.slot.size() != limits::name_bytes &&
         load_ + copy.cost + copy.extra <= capacity(sound_sectors() - 1);
}

[[gnu::noinline]] bool Store::place(const Key& key, Draft& draft, Draft& eviction) {
  Census census;
  look_up(key, false, census);
  draft.id = census.row;
  // Collection drops what is left of a record that cannot be read.
  const u32 room = capacity(sector_count_ - 1) + (draft.replaces == Status::damaged ? census.size : 0);
  const u32 needed = load_ + draft.cost + draft.extra;
  if (failed() || (draft.id != no_record && needed <= room)) return true;
  plan_removal(census.spare_id, eviction);
  if (census.spare_id != no_record && needed - census.spare_load <= room) return false;
  failure_ = draft.id != no_record ? Cause::no_room : Cause::too_many_records;
  return true;
}

void Store::plan_removal(u8 id, Draft& draft) {
  draft = {};
  draft.id = id;
  draft.cost = frame_overhead + name_text_at;
}

void Store::remove(const Key& key, Ticket& ticket, Result& result) {
  Census census;
  look_up(key, false, census);
  Draft draft;
  plan_removal(census.row, draft);
  bool gone = census.flags == removed_name;
  if (!gone && names_lost_ && census.row != no_record) {
    // Once names are lost, an absent record reads as damaged, so a removed one has to say that it is gone.
    draft.flags = removed_name;
    draft.cost += name_size_of(key);
    gone = transact(key, draft);
    if (failure_ == Cause::no_room) failure_ = Cause::none;
    plan_removal(census.row, draft);
  }
  if (!gone && (census.id != no_record ? !transact(no_name, draft) : failed())) return;
  ticket.commit = 0;
  result.set(Status::stored);
}

u32 Store::write_chunk(const Draft* draft, u32 extent, u32 size) {
  const u32 from = amount_of(extent);
  const u32 room = reserve(5) - 4;
  if (size > room) size = room;
  for (u32 done = 0, part = 0; done != size; done += part) {
    part = size - done < window_size() ? size - done : window_size();
    const bool given = draft != nullptr && draft->bytes != nullptr;
    Status status = Status::loaded;
    if (!given) {
      // With no page waiting, reading has the larger cache.
      if (unit_ == 1) flush();
      status =
          replay(draft != nullptr ? draft->source : moving_id_, {from + done, part, buffers.window, nullptr});
    }
    if (status == Status::damaged) {
      // Collection drops what is left of such a record. Anywhere else, the flash has changed under us.
      if (done != 0 || draft != nullptr) failure_ = Cause::flash_read_failed;
      return size;
    }
    if (done == 0) {
      const bool last = draft != nullptr && from + size == draft->size;
      last_frame_ = cursor_;
      start_frame(
          draft != nullptr ? draft->id : moving_id_,
          chunk_frame | (last ? Type{} : more_flag) | (status == Status::recovered ? suspect_flag : Type{}),
          size + 4);
      put_word(extent);
    }
    put(given ? draft->bytes + from + done : buffers.window, part);
  }
  end_frame();
  return size;
}

void Store::write_base(const Key& key, const Draft& draft) {
  first_frame(draft.id);
  const u32 generation = (extent_ | max_record) + 1;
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

  for (u32 at = 0; at != draft.size && !failed();)
    at += write_chunk(&draft, generation | at, draft.size - at);
}

bool Store::transact(const Key& key, const Draft& draft) {
  const u32 size = draft.cost + draft.extra;
  // Only a store that has to erase in any case takes on work that could wait.
  const bool shorten = sectors_for(size) != 0 && !is_prepared(next_);
  stuck_ = false;
  while (!failed() || recover()) {
    if (should_collect(size, shorten)) {
      collect_step();
      continue;
    }
    if (!has_room(size, 1) && sectors_for(size) != 0) {
      failure_ = Cause::no_room;
      return false;
    }
    begin(draft.cost);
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
