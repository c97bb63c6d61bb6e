#include "flash/store.hpp"

#include <cstring>

#include "memcard/limits.hpp"

namespace memcard::flash {

Cause Store::enter(const Key* key) {
  Cause cause = busy_ ? Cause::flash_busy : flash_.refusal();
  if (key != nullptr &&
      (key->game.size() - 1 >= limits::name_bytes || key->slot.size() - 1 >= limits::name_bytes)) {
    cause = Cause::bad_name;
  }
  if (cause == Cause::none) {
    busy_ = true;
    failure_ = Cause::none;
    checked_from_ = 0;
    drop_cache();
    if (!mounted_ || (!collecting_ && changed_underneath() && !failed())) cause = mount();
    if (failed()) cause = failure_;
    busy_ = cause == Cause::none;
  }
  return cause;
}

bool Store::enter(Result& result, const Key* key) {
  const Cause cause = enter(key);
  const bool newer = cause == Cause::newer_format || cause == Cause::too_many_records;
  result.set(cause == Cause::none ? Status::loaded
             : newer              ? Status::incompatible
                                  : Status::unavailable,
             cause);
  return cause == Cause::none;
}

void Store::leave(Result& result) {
  if (!leave() && !result.durable()) {
    Status status = Status::write_failed;
    if (failure_ == Cause::flash_read_failed) status = Status::unavailable;
    if (failure_ == Cause::no_room || failure_ == Cause::too_many_records) status = Status::full;
    result.set(status, failure_);
  }
}

Cause Store::mount() {
  mounted_ = collecting_ = false;
  for (Position vouched = 0;; vouched = unmarked_end_) {
    const Cause cause = find_log(vouched);
    if (cause != Cause::none) return cause;
    if (vouched != 0 || unmarked_end_ == 0) break;
    // A mark that reads as blank now may have been believed before, and the old sector given up.
    Walk walk;
    start_walk(walk, 0);
    const Turn turn = turn_of(unmarked_end_);
    const bool cut_short =
        head_ == 0 || (oldest_ == head_ && turn != head_ && precedes(tail_, previous_end(turn)));
    checked_from_ = cut_short || !has_header(oldest_) ? 0 : 1;
    while (advance(walk) && walk.turn == oldest_) {
    }
    if (checked_from_ != 0) break;
  }
  std::memset(table_, 0, table_size_ * sizeof *table_);
  checked_from_ = start_of(oldest_) + 1;
  if (!index(0)) return Cause::too_many_records;

  mounted_ = !failed();
  return Cause::none;
}

u32 Store::commit_number(Position at) const {
  const Turn turn = turn_of(at);
  // No two commits are within eight bytes of each other.
  return ((turn / lap - 1) * sector_count_ + index_of(turn)) * (sector_size_ / 8) + offset_of(at) / 8;
}

bool Store::index(Position from) {
  Walk walk;
  const Frame& frame = walk.frame;
  start_walk(walk, from);
  while (advance(walk)) {
    if (frame.owner == unknown_owner) names_lost_ = !failed();
    if (frame.owner >= table_size_) {
      if (frame.names() && !frame.has(broken_flag)) return false;
      continue;
    }
    FlashRecord& record = table_[frame.owner];
    if (frame.names()) {
      if (!frame.has(broken_flag)) {
        record = {.name_at = frame.size > name_text_at ? frame.at : 0,

                  .commit = word(frame.payload() + name_commit_at)};
      } else if (record.name_at == 0) {
        record.name_at = frame.at;
      }
    }
    if (!frame.has(more_flag)) record.commit = commit_number(frame.at);
  }
  return true;
}

u32 Store::read_name(u32 id) {
  Frame frame;
  if (table_[id].name_at == 0) return 0;
  if (read_frame(table_[id].name_at, frame) && frame.size <= name_text_at + 2 * limits::name_bytes) {
    extent_ = word(frame.payload());
    read(frame.payload(), buffers.window, frame.size);
    if (name_text_at + buffers.window[name_length_at] < frame.size) return frame.size;
  }
  if (!failed()) names_lost_ = true;
  return 0;
}

Key Store::window_key(u32 name_size) const {
  const auto* text = reinterpret_cast<const char*>(buffers.window + name_text_at);
  const u32 length = buffers.window[name_length_at];
  return {{text, length}, {text + length, name_size - name_text_at - length}};
}

void Store::look_up(const Key& key, bool kept, Census& census) {
  census = {.id = no_record, .flags = 0, .row = no_record, .spare_id = no_record, .size = 0, .spare_load = 0};
  load_ = 0;
  compared_from_ = max_record;
  for (u8 id = 0; id != table_size_; ++id) {
    if (table_[id].name_at == 0 && census.row == no_record) census.row = id;
    const u32 name_size = read_name(id);
    if (name_size == 0) continue;
    const u32 cost = cost_of(name_size, amount_of(extent_));
    const u8 flags = buffers.window[name_flags_at];
    load_ += cost;
    Key name = window_key(name_size);
    const bool suffixed = name.slot.back() == FlashCard::kept_suffix;
    if (kept) name.slot.remove_suffix(1);
    if (name.game == key.game && name.slot == key.slot && (suffixed || !kept)) {
      census.id = census.row = id;
      census.flags = flags;
      census.size = amount_of(extent_);
    } else if (flags != 0) {
      census.spare_id = id;
      census.spare_load += cost;
    }
  }
}

void Store::fetch(const Key& key, Ticket& ticket, Buffer& scratch, Fetched& record, Result& result) {
  Census census;
  look_up(key, false, census);
  Status status = census.id == no_record && names_lost_ ? Status::damaged : Status::empty;
  u32 seen = 0;
  if (census.id != no_record && census.flags != removed_name) {
    const u32 size = census.size;
    // A size that the card cannot hold is damage, and no reason to allocate.
    const bool possible = size < sector_count_ * sector_size_;
    const u32 part = !possible ? 0 : scratch.reserve(size) ? size : static_cast<u32>(scratch.capacity());
    status = replay(census.id, {0, part, reinterpret_cast<u8*>(scratch.data()), nullptr});
    if (status != Status::damaged && scratch.resize(part)) record = {scratch.bytes(), size};
    seen = table_[census.id].commit;
  }
  if (!failed()) ticket.commit = seen;
  result.set(status,
             status == Status::loaded || status == Status::empty ? Cause::none : Cause::checksum_mismatch);
}

bool Store::peek(const Key& key, std::size_t offset, std::span<std::byte> out) {
  Census census;
  look_up(key, false, census);
  if (census.id == no_record || census.flags == removed_name) return false;
  const u32 size = census.size;
  return offset <= size && out.size() <= size - offset &&
         replay(census.id, {static_cast<u32>(offset), static_cast<u32>(out.size()),
                            reinterpret_cast<u8*>(out.data()), nullptr}) != Status::damaged;
}

void Store::enumerate(std::string_view game, Card::Visitor visit, Result& result) {
  for (u32 id = 0; id < table_size_; ++id) {
    const u32 name_size = read_name(id);
    if (name_size == 0 || buffers.window[name_flags_at] == removed_name) continue;
    RecordInfo info{.key = window_key(name_size), .size = amount_of(extent_), .order = table_[id].commit};
    if (!game.empty() && info.key.game != game) continue;
    info.status = check(id);
    if (!failed()) visit(info);
  }
  if (names_lost_) result.set(Status::recovered, Cause::checksum_mismatch);
}

}  // namespace memcard::flash
