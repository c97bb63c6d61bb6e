#pragma once

#include <cstdint>

/// The bytes on flash. docs/flash-format.md describes them.
namespace memcard::flash {

using u8 = std::uint8_t;
using u32 = std::uint32_t;

/// One use of a sector: the lap of the ring, counted from 1, times `lap`, plus the sector's index.
using Turn = u32;
inline constexpr Turn lap = 256;

/// A byte of the log: the low bits of its turn, then its offset in the sector. 0 stands for none.
using Position = u32;
inline constexpr unsigned offset_bits = 18;

constexpr u32 index_of(Turn turn) { return turn % lap; }
constexpr Position start_of(Turn turn) { return turn << offset_bits; }
constexpr u32 offset_of(Position at) { return at % (1U << offset_bits); }
constexpr u32 sector_of(Position at) { return index_of(at >> offset_bits); }
/// Positions wrap, but the log is never longer than a lap.
constexpr bool precedes(Position a, Position b) { return static_cast<std::int32_t>(a - b) < 0; }

// A frame is a head, a payload and a checksum. The head is owner, type and size, and check byte.
inline constexpr u32 head_size = 4;
inline constexpr u32 frame_overhead = head_size + 4;
inline constexpr u32 max_chunk = 1572;
inline constexpr u32 max_payload = max_chunk + 4;

constexpr u8 head_check(u32 owner, u32 type, u32 size) {
  return static_cast<u8>(owner * 29 + type * 11 + size * 71 + 0x3D);
}

enum Type : u32 {
  sector_frame = 1U << 5U,
  base_frame = 2U << 5U,  ///< a name that starts a new generation of its record
  name_frame = 3U << 5U,  ///< a name that was carried forward
  chunk_frame = 4U << 5U,
  delta_frame = 5U << 5U,
  retire_frame = 6U << 5U,
  kind_mask = 7U << 5U,
  /// Clear on a transaction's last frame, so that a half-written head cannot claim to be one.
  more_flag = 1U << 4U,
  /// Was carried past damage.
  suspect_flag = 1U << 3U,
  /// Never stored: the reader found bytes that fail their checksum.
  broken_flag = 1U << 8U,
};

inline constexpr u32 card_owner = 254;
/// Never stored: the owner of broken bytes that could be anyone's.
inline constexpr u32 unknown_owner = 256;

struct Frame {
  Position at;
  Position next;
  u32 owner;
  u32 type;
  u32 size;

  [[nodiscard]] Position payload() const { return at + head_size; }
  [[nodiscard]] u32 kind() const { return type & kind_mask; }
  [[nodiscard]] bool has(Type flag) const { return (type & flag) != 0; }
  [[nodiscard]] bool names() const { return (type & (6U << 5U)) == base_frame; }
};

// An intent mark is one unit of zeros. A commit mark is three bytes, here as a little-endian number.
inline constexpr u32 mark_bytes = 3;
inline constexpr u32 blank_mark = 0xFFFFFF;
inline constexpr u32 commit_mark = 0x842142;

/// True for what a commit mark may have become, and false for blank flash with one flipped bit.
constexpr bool is_written(u32 mark) {
  const u32 zeros = mark ^ blank_mark;
  return (zeros & (zeros - 1)) != 0;
}

// The words of a sector frame. A stamp has the first four; a header has all, then two flags for each sector.
inline constexpr u32 magic = 0x4452434D;  // "MCRD"
inline constexpr u32 format_version = 1;
enum SectorField : u32 {
  magic_field = head_size,
  shape_field = magic_field + 4,
  turn_field = shape_field + 4,
  erases_field = turn_field + 4,
  previous_end_field = erases_field + 4,
  oldest_field = previous_end_field + 4,
  maps_field = oldest_field + 4,
};
inline constexpr u32 stamp_size = previous_end_field + 4;

/// An extent is a size or an offset in its low 24 bits, and a generation in its high 8.
inline constexpr u32 max_record = 0xFFFFFF;
constexpr u32 amount_of(u32 extent) { return extent & max_record; }

// The payload of a name: extent, commit, flags, the length of the game's id, the id, the slot.
inline constexpr u32 name_commit_at = 4;
inline constexpr u32 name_flags_at = 8;
inline constexpr u32 name_length_at = 9;
inline constexpr u32 name_text_at = 10;
enum NameFlag : u8 { kept_copy = 1, removed_name = 2 };

inline constexpr u32 retire_size = frame_overhead + 4;

}  // namespace memcard::flash
