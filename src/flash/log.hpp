#pragma once

#include "flash/medium.hpp"

namespace memcard::flash {

/// A transaction of up to this many bytes is never split between sectors, which keeps it to five writes.
inline constexpr u32 small_transaction = 256;
/// The most that a transaction loses at the end of a sector, by starting another frame in the next.
inline constexpr u32 split_cost = 24;

/// A place in the committed log, with the frame that was last read there.
struct Walk {
  Frame frame;
  Turn turn;
  Position end;
  /// Skips checksums, which this call has already checked.
  bool trusted;
};

/// A ring of sectors that holds atomic transactions of frames. It knows nothing of records.
class Log : public Medium {
 public:
  using Medium::Medium;

 protected:
  enum SectorFlag : u8 { skipped_sector = 1, worn_sector = 2 };

  [[nodiscard]] u32 flag_bytes() const { return (sector_count_ + 3) / 4; }
  [[nodiscard]] u32 window_size() const { return sizeof buffers_.window - flag_bytes(); }

  // Reading: log_reader.cpp.

  [[nodiscard]] Turn after(Turn turn) const {
    return index_of(turn) + 1 == sector_count_ ? (turn | (lap - 1)) + 1 : turn + 1;
  }
  [[nodiscard]] Turn turn_of(Position at) const {
    return head_ + static_cast<u32>(static_cast<std::int32_t>(at - start_of(head_)) >> offset_bits);
  }
  [[nodiscard]] bool flagged(Turn turn, SectorFlag flag) const;
  void set_flag(Turn turn, SectorFlag flag, bool value);
  /// The first sector of the log from `turn` on.
  [[nodiscard]] Turn in_log_from(Turn turn) const;
  /// The turn that a sector frame at `at` names, or 0 when there is no sound one of this card.
  Turn named_turn(Position at);

  [[nodiscard]] Position stamp_at(Turn turn) const { return start_of(turn) + unit_; }
  /// How often the sector was erased, by its stamp. `otherwise` when a cut has wiped that.
  u32 erases_of(Turn turn, u32 otherwise);
  /// Where a sector's header says that the one before it ends. 0 when there is none, or no header.
  Position previous_end(Turn turn);
  bool has_header(Turn turn) { return named_turn(start_of(turn) + header_at_) == turn; }
  [[nodiscard]] Position passed_at(Turn turn) const { return start_of(turn) + sector_size_ - mark_size_; }

  /// Starts a walk at a frame, or with 0 at the start of the log.
  void start_walk(Walk& walk, Position from);
  /// Reads the next frame. Damage comes as a frame with `broken_flag`.
  bool advance(Walk& walk);

  // Finding the end: log_mount.cpp.

  /// Writes nothing. An unmarked last transaction that ends at `vouched` is accepted.
  Cause find_log(Position vouched);
  void load_sector_flags(Turn turn);
  /// True when something else has written to the region.
  bool changed_underneath();

  // Writing: log_writer.cpp.

  /// The bytes of frames that one sector holds.
  [[nodiscard]] u32 sector_span() const { return limit_ - first_at_; }
  /// What the newest sector can take of a transaction of `size` bytes.
  [[nodiscard]] u32 head_room(u32 size) const;
  /// How many more sectors a transaction of `size` bytes would open.
  [[nodiscard]] u32 sectors_for(u32 size) const;
  /// True when such a transaction would leave `spares` sound sectors free.
  [[nodiscard]] bool has_room(u32 size, u32 spares) const;
  bool is_prepared(Turn turn);
  /// Erases one sector, if one must be before the next `count` can be opened.
  bool prepare(u32 count);
  /// Erases a sector and says so in it.
  void write_stamp(Turn turn, u32 erases);

  void begin(u32 size);
  /// The payload that the next frame may have, which is at least `least`. Opens a sector if it must.
  u32 reserve(u32 least);
  /// Makes the transaction durable. Its last frame must lack `more_flag`.
  bool commit();
  /// Gives up the transaction after a failure. True when it is worth trying again in another sector.
  bool recover();

  /// The sectors of the log are `oldest_` to `head_`, which is 0 on a card that holds nothing.
  Turn oldest_ = 0;
  Turn head_ = 0;
  /// Where the next frame would start, after its intent mark.
  Position tail_ = 0;
  /// The sector to open next.
  Turn next_ = 0;
  /// Collecting sectors later than this would gain nothing.
  Turn untidy_ = 0;
  /// The end of a collection that lacks only its mark, if that is the last thing on the card.
  Position unmarked_end_ = 0;

  // Offsets in every sector.
  std::uint16_t header_at_ = 0;
  std::uint16_t first_at_ = 0;
  u32 limit_ = 0;

 private:
  [[nodiscard]] u8* sector_flags() const { return buffers_.window + window_size(); }
  void enter_sector(Walk& walk, Turn turn);
  void skip_damage(Walk& walk, Position at);
  bool judge(Turn turn, Position vouched, Position recorded);
  void start_sector_frame(Turn turn, u32 erases, u32 type, u32 size);

  void open_sector();

  /// The sector that the open transaction has reached, and the one before it.
  Turn writing_ = 0;
  Turn left_ = 0;
};

}  // namespace memcard::flash
