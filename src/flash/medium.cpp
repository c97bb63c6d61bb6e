#include "flash/medium.hpp"

#include <cstring>

#include "journal/changes.hpp"
#include "journal/crc32c.hpp"

namespace memcard::flash {
namespace {

const std::byte* as_bytes(const void* bytes) { return static_cast<const std::byte*>(bytes); }

/// Ties a frame to its place and lap, so that stale frames, and copies inside a save, never pass.
u32 crc_seed(Position at, u32 type) { return (type & kind_mask) == sector_frame ? 0 : at; }

}  // namespace

bool Medium::measure() {
  const FlashGeometry chip = flash_.geometry();
  unit_ = chip.program_size;
  pair_shift_ = pair_shift(chip);
  sector_size_ = chip.sector_size << pair_shift_;
  sector_count_ = chip.sector_count >> pair_shift_;
  mark_size_ = whole_units(mark_bytes);
  shape_ =
      format_version | chip.sector_size / 1024 << 8U | (chip.sector_count - 1) << 16U | (unit_ - 1) << 24U;
  return supported(chip);
}

void Medium::fill_cache(Position at) {
  u8* const cache = buffers_.cache;
  cache_at_ = at & ~3U;
  const u32 cache_size = flushed_ == cursor_ ? sizeof buffers_.cache : small_cache_size;
  cache_starts_ = cache_size - (view_size - 1);
  const u32 offset = offset_of(cache_at_);
  u32 size = offset < sector_size_ && sector_of(at) < sector_count_ ? sector_size_ - offset : 0;
  if (size > cache_size) size = cache_size;
  if (size != 0 && !flash_.read(address(cache_at_), {reinterpret_cast<std::byte*>(cache), size})) {
    failure_ = Cause::flash_read_failed;
  }
  if (failure_ == Cause::flash_read_failed) size = 0;
  if (size != cache_size) std::memset(cache + size, 0, cache_size - size);
  if (mended_at_ - cache_at_ < cache_size) cache[mended_at_ - cache_at_] ^= mended_bits_;
}

const u8* Medium::view(Position at) { return quick_view(at); }

u32 Medium::word(Position at) {
  const u8* bytes = quick_view(at);
  return bytes[0] | u32{bytes[1]} << 8U | u32{bytes[2]} << 16U | u32{bytes[3]} << 24U;
}

void Medium::read(Position at, u8* out, u32 size) {
  for (u32 i = 0; i < size; ++i) out[i] = *view(at + i);
}

Position Medium::used_end(Position from, Position to) {
  Position end = from;
  while (from != to) {
    const u8* bytes = view(from);
    for (const u8* last = bytes + in_view(from, to - from); bytes != last; ++bytes) {
      ++from;
      if (*bytes != 0xFF) end = from;
    }
  }
  return end;
}

bool Medium::read_head(Position at, Frame& frame) {
  const u8* head = quick_view(at);
  const u32 owner = head[0];
  const u32 type = head[1];
  const u32 low_size = head[2];
  const u32 check = head[3];
  const u32 size = type % 8 * 256 + low_size;
  Position next = at + frame_overhead + size;
  if ((type & more_flag) == 0) next = ((next - 1) | (unit_ - 1)) + 1 + mark_size_ + unit_;
  frame = {.at = at, .next = next, .owner = owner, .type = type - type % 8, .size = size};
  return check == head_check(owner, type, low_size) && offset_of(next) <= sector_size_;
}

u32 Medium::syndrome(const Frame& frame) {
  u32 crc = crc_seed(frame.at, frame.type);
  Position at = frame.at;
  for (const Position end = frame.payload() + frame.size; at != end;) {
    const u8* bytes = view(at);
    const u32 size = in_view(at, end - at);
    crc = journal::crc32c({as_bytes(bytes), size}, crc);
    at += size;
  }
  return crc ^ word(at);
}

void Medium::mend(Position at, u32 bit) {
  mended_at_ = at + bit / 8;
  mended_bits_ = static_cast<u8>(at != 0 ? 1U << (bit % 8) : 0);
  drop_cache();
}

bool Medium::read_frame(Position at, Frame& frame) {
  if (mended_at_ != 0) mend(0, 0);
  if (read_head(at, frame)) {
    const u32 difference = syndrome(frame);
    if (difference == 0) return true;
    // Each single flipped bit leaves a difference of its own.
    u32 bit = (frame_overhead + frame.size) * 8 - 1;
    for (u32 expected = 1U << 31U; bit >= head_size * 8; expected = journal::crc_shift(expected, 1), --bit) {
      if (expected != difference) continue;
      mend(at, bit);
      break;
    }
  } else {
    // A flip in the head may have changed the size, so each bit is tried.
    for (u32 bit = 0; bit < head_size * 8; ++bit) {
      mend(at, bit);
      if (read_head(at, frame) && sound(frame)) break;
      mend(0, 0);
    }
  }
  checked_from_ = 0;
  drop_cache();
  return read_head(at, frame) && sound(frame);
}

void Medium::start_frame(u32 owner, u32 type, u32 size) {
  crc_ = crc_seed(cursor_, type);
  type |= size >> 8U;
  size &= 0xFFU;
  put_word(owner | type << 8U | size << 16U | u32{head_check(owner, type, size)} << 24U);
}

void Medium::put(const void* bytes, u32 size) {
  crc_ = journal::crc32c({as_bytes(bytes), size}, crc_);
  for (u32 i = 0; i < size; ++i) {
    drop_cache();
    buffers_.page()[cursor_ % page_size] = static_cast<const u8*>(bytes)[i];
    if (++cursor_ % page_size == 0) flush();
  }
}

void Medium::put_word(u32 value, u32 size) {
  for (; size != 0; --size, value >>= 8U) {
    const auto byte = static_cast<u8>(value);
    put(&byte, 1);
  }
}

void Medium::check_write(bool accepted, bool matches) {
  if (failed() || (accepted && matches)) return;
  failure_ = accepted ? Cause::flash_worn_out : Cause::flash_write_failed;
  failed_at_ = flushed_ + 1;
}

void Medium::flush() {
  if (flushed_ == cursor_) return;
  while ((cursor_ & (unit_ - 1)) != 0) buffers_.page()[cursor_++ % page_size] = 0xFF;
  const std::byte* bytes = as_bytes(buffers_.page() + flushed_ % page_size);
  if (!failed()) {
    const bool accepted = flash_.program_in_page(address(flushed_), {bytes, cursor_ - flushed_},
                                                 reinterpret_cast<std::byte*>(buffers_.page()));
    mend(0, 0);
    for (u32 size = 0; flushed_ != cursor_; flushed_ += size, bytes += size) {
      const u8* found = view(flushed_);
      size = in_view(flushed_, cursor_ - flushed_);
      check_write(accepted, journal::equal_prefix(as_bytes(found), bytes, size) == size);
    }
  }
  flushed_ = cursor_;
}

void Medium::write_mark(Position at, u32 value, u32 size) {
  seek(at);
  put_word(value, size);
  flush();
}

void Medium::erase_sector(Turn turn) {
  seek(start_of(turn));
  if (failed()) return;
  const u32 first = index_of(turn) << pair_shift_;
  // The later half goes first, so that no mark outlives its frames.
  const bool accepted = (pair_shift_ == 0 || flash_.erase(first + 1)) && flash_.erase(first);
  mend(0, 0);
  check_write(accepted, blank(cursor_, sector_size_));
}

}  // namespace memcard::flash
