#include "flash/log.hpp"

namespace memcard::flash {

u32 Log::head_room(u32 size) const {
  const u32 used = offset_of(tail_);
  const u32 least = size < small_transaction ? size : small_transaction;
  return closed_ || used + least > limit_ ? 0 : limit_ - used;
}

u32 Log::sectors_for(u32 size) const {
  u32 count = 0;
  for (u32 room = head_room(size); room < size; ++count) room += sector_span() - (room != 0 ? split_cost : 0);
  return count;
}

bool Log::has_room(u32 size, u32 spares) const {
  u32 needed = sectors_for(size);
  // Worn sectors are tried again in their turn, but no spare may be one.
  for (Turn turn = next_; turn < oldest_ + lap && spares != 0; turn = after(turn)) {
    if (needed != 0) {
      --needed;
    } else if (!flagged(turn, worn_sector)) {
      --spares;
    }
  }
  return spares == 0;
}

void Log::start_sector_frame(Turn turn, u32 erases, u32 type, u32 size) {
  start_frame(card_owner, type | sector_frame | more_flag, size);
  put_word(magic);
  put_word(shape_);
  put_word(turn);
  put_word(erases);
}

bool Log::is_prepared(Turn turn) {
  // The intent mark comes before the stamp, so that an erase which is cut short cannot clear one and not the
  // other.
  const Position start = start_of(turn);
  return failed_at_ - 1 - start >= sector_size_ && named_turn(stamp_at(turn)) == turn &&
         blank(start, unit_) && blank(start + header_at_, sector_size_ - header_at_);
}

bool Log::prepare(u32 count) {
  // What an unfinished transaction left goes first, from its end, so that no mark outlives its frames.
  Turn target = 0;
  for (Turn turn = next_; turn < oldest_ + lap; turn = after(turn)) {
    if (has_header(turn) || (target == 0 && count != 0 && !is_prepared(turn))) target = turn;
    if (count != 0) --count;
  }
  if (target == 0 || failed()) return false;

  // An intent mark keeps a later boot from reading the newest sector another way than this one has.
  closed_ |= unconfirmed_;
  if (closed_ && head_ != 0 && offset_of(tail_) + mark_size_ <= sector_size_ &&
      !flagged(head_, worn_sector) && blank(tail_ - unit_, unit_)) {
    write_intent(tail_ - unit_);
  }
  // A count that a cut has wiped is taken to be one for each lap.
  write_stamp(target, erases_of(target, target / lap - 1) + 1);
  return true;
}

void Log::write_stamp(Turn turn, u32 erases) {
  failed_at_ = 0;
  erase_sector(turn);
  seek(stamp_at(turn));
  start_sector_frame(turn, erases, 0, stamp_size - frame_overhead);
  end_frame();
  flush();
}

void Log::open_sector() {
  const Position end = cursor_;
  flush();
  while (prepare(1)) {
  }
  if (next_ >= oldest_ + lap && !failed()) failure_ = Cause::no_room;
  if (failed()) return;

  for (Turn turn = writing_ != 0 ? after(writing_) : oldest_; turn <= next_; turn = after(turn)) {
    set_flag(turn, skipped_sector, turn != next_);
  }
  set_flag(next_, worn_sector, false);
  left_ = writing_;
  writing_ = next_;
  next_ = after(next_);

  const Position start = start_of(writing_);
  const u32 erases = erases_of(writing_, writing_ / lap);
  write_intent(start);
  seek(start + header_at_);
  start_sector_frame(writing_, erases, names_lost_ ? suspect_flag : Type{},
                     maps_field - head_size + flag_bytes());
  put_word(end);
  put_word(oldest_);
  put(sector_flags(), flag_bytes());
  end_frame();
}

void Log::begin(u32 size) {
  const bool fits = head_room(size) != 0;
  writing_ = head_;
  left_ = 0;
  // Unless the transaction is committed, nothing more goes into this sector.
  closed_ = true;
  if (fits) {
    write_intent(tail_ - unit_);
  } else {
    seek(tail_);
    open_sector();
  }
}

u32 Log::reserve(u32 least) {
  if (offset_of(cursor_) + frame_overhead + least > limit_) open_sector();
  const u32 room = limit_ - frame_overhead - offset_of(cursor_);
  return room < max_payload && !failed() ? room : max_payload;
}

bool Log::commit() {
  flush();
  write_commit(cursor_);
  if (failed()) return false;
  head_ = writing_;
  tail_ = cursor_ + unit_;
  oldest_ = in_log_from(oldest_);
  unconfirmed_ = false;
  closed_ = false;
  if (left_ != 0 && blank(passed_at(left_), mark_size_)) write_commit(passed_at(left_));
  // The commit stands without that mark, which only makes the loss of a whole sector visible.
  failure_ = Cause::none;
  drop_cache();
  return true;
}

bool Log::recover() {
  collecting_ = false;
  untidy_ = head_;
  if (failure_ == Cause::flash_write_failed || failure_ == Cause::flash_worn_out) {
    const Turn turn = oldest_ + ((failed_at_ - start_of(oldest_)) >> offset_bits);
    set_flag(turn, worn_sector, true);
    if (turn >= next_) next_ = after(turn);
    if (next_ < oldest_ + lap) {
      failure_ = Cause::none;
      return true;
    }
  }
  // The fault may pass, so the next call starts afresh.
  const Cause cause = failure_;
  failure_ = Cause::none;
  drop_cache();
  load_sector_flags(head_);
  if (failed()) mounted_ = false;
  failure_ = cause;
  next_ = head_ != 0 ? after(head_) : oldest_;
  return false;
}

}  // namespace memcard::flash
