#include "flash/log.hpp"

namespace memcard::flash {

bool Log::flagged(Turn turn, SectorFlag flag) const {
  return (sector_flags()[index_of(turn) / 4] >> (turn % 4 * 2) & flag) != 0;
}

void Log::set_flag(Turn turn, SectorFlag flag, bool value) {
  if (flagged(turn, flag) != value) {
    sector_flags()[index_of(turn) / 4] ^= static_cast<u8>(flag << (turn % 4 * 2));
  }
}

Turn Log::in_log_from(Turn turn) const {
  while (turn < head_ && flagged(turn, skipped_sector)) turn = after(turn);
  return turn;
}

Turn Log::named_turn(Position at) {
  Frame frame;
  const u32 wrong_bits = word(at + magic_field) ^ magic;
  if ((wrong_bits & (wrong_bits - 1)) != 0 || !read_frame(at, frame) || frame.kind() != sector_frame ||
      word(at + magic_field) != magic || word(at + shape_field) != shape_) {
    return 0;
  }
  const Turn turn = word(at + turn_field);
  return index_of(turn) == sector_of(at) && turn < 1U << 31U ? turn : 0;
}

u32 Log::erases_of(Turn turn, u32 otherwise) {
  return named_turn(stamp_at(turn)) != 0 ? word(stamp_at(turn) + erases_field) : otherwise;
}

Position Log::previous_end(Turn turn) {
  return has_header(turn) ? word(start_of(turn) + header_at_ + previous_end_field) : 0;
}

void Log::enter_sector(Walk& walk, Turn turn) {
  const Position start = start_of(turn);
  walk.turn = turn;
  walk.end = head_ != 0 ? tail_ : start;
  if (turn < head_) {
    const Turn following = in_log_from(after(turn));
    const Position header = start_of(following) + header_at_;
    const bool headed = read_frame(header, walk.frame) && word(header + turn_field) == following;
    walk.end = headed ? word(header + previous_end_field) : 0;
    // An end that no frame reaches shows as damage.
    if (walk.end - start - 1 >= sector_size_) walk.end = start + sector_size_ + 1;
  }
  walk.frame.next = start + first_at_;
}

void Log::start_walk(Walk& walk, Position from) {
  walk.trusted = false;
  enter_sector(walk, from != 0 ? turn_of(from) : oldest_);
  if (from != 0) walk.frame.next = from;
}

bool Log::advance(Walk& walk) {
  while (!precedes(walk.frame.next, walk.end)) {
    if (walk.turn >= head_) return false;
    enter_sector(walk, in_log_from(after(walk.turn)));
  }
  const Position at = walk.frame.next;
  if (!(walk.trusted && read_head(at, walk.frame)) && !read_frame(at, walk.frame)) skip_damage(walk, at);
  return failure_ != Cause::flash_read_failed;
}

void Log::skip_damage(Walk& walk, Position at) {
  Frame& frame = walk.frame;
  Position next = at + 1;
  while (next != walk.end && !(read_head(next, frame) && sound(frame))) ++next;
  // The head is believed only if it also leads to the next sound frame.
  if (!read_head(at, frame) || (next == walk.end ? precedes(frame.next, next) : frame.next != next)) {
    frame.owner = unknown_owner;
    frame.type = more_flag;
    frame.next = next;
  }
  frame.type |= broken_flag;
}

}  // namespace memcard::flash
