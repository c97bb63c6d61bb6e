#pragma once

#include "flash/format.hpp"
#include "memcard/flash.hpp"

namespace memcard::flash {

inline constexpr u32 page_size = 256;
inline constexpr u32 small_cache_size = 48;
/// `view` gives at least this many bytes. Past the end of a sector they are zeros.
inline constexpr u32 view_size = 16;

/// 1 when two sectors of the chip make one of the card, because marks alone would fill one. Otherwise 0.
constexpr u8 pair_shift(const FlashGeometry& chip) {
  return chip.sector_size < 8 * chip.program_size ? 1 : 0;
}

constexpr bool supported(const FlashGeometry& chip) {
  const u32 unit = chip.program_size;
  return chip.sector_size % 1024 == 0 && chip.sector_size / 1024 - 1 < 128 && chip.sector_count <= lap &&
         chip.sector_count >> pair_shift(chip) >= 2 && unit - 1 < page_size && (unit & (unit - 1)) == 0;
}

/// Kept apart from the numbers, which a Cortex-M0 reaches with shorter code while they lie close together.
struct Buffers {
  /// The read cache, then the page that is being written. While none is, the cache takes that room too.
  alignas(4) u8 cache[small_cache_size + page_size];
  /// A window for part of a chunk, for a name, or for one bit of each byte that is being compared.
  /// At its end, two bits for each sector: `Log::SectorFlag`.
  u8 window[528];

  u8* page() { return cache + small_cache_size; }
};

/// Reads and writes the frames of one region. Failures are sticky, so callers check once, at the end:
/// after a failed read everything reads as zero, and after any failure nothing more is written.
class Medium {
 public:
  Medium(Flash& flash, Buffers& buffers) : flash_{flash}, buffers_{buffers} {}

 protected:
  /// Takes the flash's geometry. False when it is not supported.
  bool measure();
  [[nodiscard]] u32 whole_units(u32 bytes) const { return (bytes + unit_ - 1) & ~(unit_ - 1); }
  [[nodiscard]] u32 address(Position at) const { return sector_of(at) * sector_size_ + offset_of(at); }
  [[nodiscard]] bool failed() const { return failure_ != Cause::none; }

  /// Lasts until the next read. `in_view` says how many bytes it holds.
  const u8* view(Position at);
  /// The same, for the loops that take the time.
  [[gnu::always_inline]] const u8* quick_view(Position at) {
    if (at - cache_at_ >= cache_starts_) fill_cache(at);
    return buffers_.cache + (at - cache_at_);
  }
  [[nodiscard]] u32 in_view(Position at, u32 wanted) const {
    const u32 left = cache_at_ + cache_starts_ + (view_size - 1) - at;
    return wanted < left ? wanted : left;
  }
  void drop_cache() { cache_starts_ = 0; }
  u32 word(Position at);
  u32 mark(Position at) { return word(at) & blank_mark; }
  void read(Position at, u8* out, u32 size);
  /// The end of the last byte that is not blank, or `from` when all are.
  Position used_end(Position from, Position to);
  bool blank(Position at, u32 size) { return used_end(at, at + size) == at; }

  /// Reads a frame's head alone. False when it cannot be one.
  bool read_head(Position at, Frame& frame);
  bool sound(const Frame& frame) { return syndrome(frame) == 0; }
  /// Reads and checks a frame. One flipped bit is mended in every read until the next call.
  bool read_frame(Position at, Frame& frame);

  void seek(Position at) { cursor_ = flushed_ = at; }
  void start_frame(u32 owner, u32 type, u32 size);
  void put(const void* bytes, u32 size);
  void put_word(u32 value, u32 size = 4);
  void end_frame() { put_word(crc_); }
  /// Pads to a whole unit, programs what was put, and reads it back.
  void flush();
  void write_mark(Position at, u32 value, u32 size);
  void write_intent(Position at) { write_mark(at, 0, unit_); }
  void write_commit(Position at) { write_mark(at, commit_mark, mark_bytes); }
  void erase_sector(Turn turn);

  Cause failure_ = Cause::none;
  /// Flags of the classes above, which are cheapest to reach here.
  /// closed: nothing more may go into the newest sector. names_lost: damage may have taken a record whole.
  /// unconfirmed: the last commit ends a collection, and its mark, from an earlier boot, may be half written.
  bool busy_ = false, mounted_ = false, closed_ = false, collecting_ = false, names_lost_ = false,
       unconfirmed_ = false;
  u8 pair_shift_ = 0;

  Position cache_at_ = 0;
  /// How many of the cached bytes have a whole view after them.
  u32 cache_starts_ = 0;
  Flash& flash_;
  Buffers& buffers_;
  u32 sector_size_ = 0;
  u32 sector_count_ = 0;
  u32 unit_ = 0;
  u32 mark_size_ = 0;
  /// Format version and geometry, as sector frames hold them.
  u32 shape_ = 0;
  /// Where the next byte is put.
  Position cursor_ = 0;
  /// The byte that is being mended, if any.
  Position mended_at_ = 0;
  /// This call has checked the log from here on. A frame that needs mending, or is past it, makes it 0.
  Position checked_from_ = 0;
  /// Just past the start of the write that last failed.
  Position failed_at_ = 0;

 private:
  void fill_cache(Position at);
  void mend(Position at, u32 bit);
  u32 syndrome(const Frame& frame);
  void check_write(bool accepted, bool matches);

  Position flushed_ = 0;
  u32 crc_ = 0;
  u8 mended_bits_ = 0;
};

}  // namespace memcard::flash
