#include <cstring>

#include "flash/store.hpp"
#include "journal/changes.hpp"
#include "journal/varint.hpp"

namespace memcard::flash {
namespace {

// What a replay has met, besides `suspect_flag`.
constexpr u32 begun = 1;   ///< the first chunk; deltas before it are in the chunks already
constexpr u32 frozen = 2;  ///< damage after that; only chunks that were carried past it still count

[[gnu::always_inline]] inline void set_bit(u8* bits, u32 index, bool value) {
  const u32 mask = 1U << (index % 8);
  bits[index / 8] = static_cast<u8>(value ? bits[index / 8] | mask : bits[index / 8] & ~mask);
}

}  // namespace

Position Store::first_frame(u32 id) {
  Frame name;
  const Position at = table_[id].name_at;
  extent_ = 0;
  if (at == 0 || !read_frame(at, name)) return 0;
  extent_ = word(name.payload());
  // Whatever came before a name that was carried forward has been collected.
  return name.kind() == base_frame ? at : 0;
}

bool Store::is_current(const Frame& chunk, u32 extent) const {
  return (extent ^ extent_) <= max_record && chunk.size > 4 &&
         amount_of(extent) + chunk.size - 4 <= amount_of(extent_);
}

[[gnu::noinline]] void Store::apply(const Range& range, u32 offset, Position at, u32 size) {
  u32 end = offset + size;
  if (end > range.from + range.size) end = range.from + range.size;
  if (offset < range.from) {
    at += range.from - offset;
    offset = range.from;
  }
  while (offset < end) {
    const u8* bytes = view(at);
    u32 count = in_view(at, end - offset);
    const u32 first = offset - range.from;
    if (range.compare == nullptr) {
      std::memcpy(range.out + first, bytes, count);
    } else {
      const auto* stored = reinterpret_cast<const std::byte*>(bytes);
      const auto* other = reinterpret_cast<const std::byte*>(range.compare + first);
      const bool differs = *stored != *other;
      count = static_cast<u32>(differs ? journal::changed_prefix(stored, other, count, 0)
                                       : journal::equal_prefix(stored, other, count));
      for (u32 bit = first; bit != first + count; ++bit) set_bit(range.out, bit, differs);
    }
    at += count;
    offset += count;
  }
}

// Loading spends its time here, so short runs are handled in place.
[[gnu::flatten]] void Store::apply_delta(const Range& range, const Frame& frame) {
  const Position end = frame.payload() + frame.size;
  // Counts from the start of the range, so it is negative before it.
  u32 offset = 0 - range.from;
  for (Position at = frame.payload(); precedes(at, end) && precedes(offset, range.size);) {
    const auto* const first = reinterpret_cast<const std::byte*>(quick_view(at));
    u32 code = 0;
    const std::byte* bytes = journal::get_varint(first, first + view_size, code);
    u32 size = code % 16 + 1;
    offset += code / 16;
    if (size == 16 && bytes != nullptr) {
      bytes = journal::get_varint(bytes, first + view_size, code);
      size += code & max_record;
    }
    if (bytes == nullptr) return;
    at += static_cast<u32>(bytes - first) + size;
    if (offset >= range.size || offset + size > range.size || size > view_size - journal::varint_max_bytes) {
      if (precedes(0, offset + size)) apply(range, offset + range.from, at - size, size);
    } else if (range.compare == nullptr) {
      u8* const out = range.out + offset;
      for (u32 i = size; i-- != 0;) out[i] = static_cast<u8>(bytes[i]);
    } else {
      for (u32 i = size; i-- != 0;)
        set_bit(range.out, offset + i, static_cast<u8>(bytes[i]) != range.compare[offset + i]);
    }
    offset += size;
  }
}

Status Store::replay(u32 id, const Range& range) {
  Walk walk;
  const Frame& frame = walk.frame;
  // The start of a transaction that damage has cut in two, once that is known.
  for (Position cut = 0;;) {
    start_walk(walk, first_frame(id));
    if (range.from + range.size > amount_of(extent_)) return Status::damaged;
    walk.trusted = checked_from_ != 0 && !precedes(frame.next, checked_from_);
    if (!walk.trusted) checked_from_ = frame.next;
    // Chunks go round the record in order, from wherever collection has left the first.
    u32 missing = amount_of(extent_);
    u32 expected = 0;
    Position unfinished = 0;
    u32 state = 0;
    while (advance(walk)) {
      if (frame.owner != id && frame.owner != unknown_owner) continue;
      if (frame.has(broken_flag) || frame.at == cut) {
        if (unfinished != 0) break;
        if ((state & begun) != 0) state |= frozen;
      } else if (frame.kind() == delta_frame) {
        if ((state & (begun | frozen)) != begun) continue;
        if (unfinished == 0) unfinished = frame.at;
        if (!frame.has(more_flag)) unfinished = 0;
        apply_delta(range, frame);
      } else if (frame.names()) {
        state |= (frame.type & suspect_flag) | (amount_of(extent_) == 0 ? begun : 0);
      } else {
        const u32 extent = word(frame.payload());
        if (!is_current(frame, extent) || ((state & frozen) != 0 && !frame.has(suspect_flag))) continue;
        const u32 size = frame.size - 4;
        if ((state & begun) == 0 || extent == expected) {
          missing -= size < missing ? size : missing;
          expected = extent + size != extent_ ? extent + size : extent_ & ~max_record;
        }
        state |= (frame.type & suspect_flag) | begun;
        apply(range, amount_of(extent), frame.payload() + 4, size);
      }
    }
    if (unfinished == 0 || cut != 0) {
      if (missing != 0 || unfinished != 0) return Status::damaged;
      return state > begun ? Status::recovered : Status::loaded;
    }
    cut = unfinished;
  }
}

}  // namespace memcard::flash
