#include "flash/store.hpp"
#include "journal/changes.hpp"
#include "journal/varint.hpp"

namespace memcard::flash {

Position Store::first_frame(u32 id) {
  Frame name;
  const Position at = table_[id].name_at;
  // Whatever came before a name that was carried forward has been collected.
  return read_frame(at, name) && name.kind() == base_frame ? at : 0;
}

bool Store::is_current(const Frame& chunk, u32& offset) {
  const u32 extent = table_[chunk.owner].extent;
  // Another generation leaves high bits here, and so seems to lie past the end.
  offset = word(chunk.payload()) - (extent - amount_of(extent));
  return chunk.size > 4 && offset < amount_of(extent) && offset + chunk.size - 4 <= amount_of(extent);
}

void Store::apply(const Range& range, u32 offset, Position at, u32 size) {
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
      for (u32 i = 0; i != count; ++i) range.out[first + i] = bytes[i];
    } else {
      const auto* stored = reinterpret_cast<const std::byte*>(bytes);
      const auto* other = reinterpret_cast<const std::byte*>(range.compare + offset);
      const u32 differs = *stored != *other ? 1 : 0;
      count = static_cast<u32>(differs != 0 ? journal::changed_prefix(stored, other, count, 0)
                                            : journal::equal_prefix(stored, other, count));
      for (u32 bit = first; bit != first + count; ++bit) {
        u8& bits = range.out[bit / 8];
        bits = static_cast<u8>((bits & ~(1U << (bit % 8))) | differs << (bit % 8));
      }
    }
    at += count;
    offset += count;
  }
}

void Store::apply_delta(const Range& range, const Frame& frame) {
  const Position end = frame.payload() + frame.size;
  u32 offset = 0;
  for (Position at = frame.payload(); precedes(at, end) && offset < range.from + range.size;) {
    const auto* first = reinterpret_cast<const std::byte*>(view(at));
    u32 code = 0;
    u32 extra = 0;
    const std::byte* bytes = journal::get_varint(first, first + view_size, code);
    if (bytes != nullptr && code % 16 == 15) bytes = journal::get_varint(bytes, first + view_size, extra);
    if (bytes == nullptr || extra > max_payload) return;
    const u32 size = code % 16 + 1 + extra;
    at += static_cast<u32>(bytes - first);
    offset += code / 16;
    if (offset + size > range.from) apply(range, offset, at, size);
    at += size;
    offset += size;
  }
}

Status Store::replay(u32 id, const Range& range) {
  const u32 size = amount_of(table_[id].extent);
  const Position from = first_frame(id);
  const Position start = from != 0 ? from : start_of(oldest_) + 1;
  Walk walk;
  const Frame& frame = walk.frame;
  // The start of a transaction that damage has cut in two, once that is known.
  for (Position cut = 0;;) {
    start_walk(walk, from);
    walk.trusted = checked_from_ != 0 && !precedes(start, checked_from_);
    flaws_ = replayed_ = 0;
    // Chunks go round the record in order, from wherever collection has left the first.
    u32 covered = 0;
    u32 expected = 0;
    Position unfinished = 0;
    bool begun = false;
    bool frozen = false;
    bool suspect = false;
    while (advance(walk)) {
      if (frame.owner != id && frame.owner != unknown_owner) continue;
      u32 offset = 0;
      if (frame.has(broken_flag) || frame.at == cut) {
        if (unfinished != 0) break;
        frozen = begun;
      } else if (frame.kind() == delta_frame) {
        if (frozen || !begun) continue;
        if (unfinished == 0) unfinished = frame.at;
        if (!frame.has(more_flag)) unfinished = 0;
        replayed_ += frame.next - frame.at;
        apply_delta(range, frame);
      } else if (frame.names()) {
        begun |= size == 0;
        suspect |= frame.has(suspect_flag);
      } else if (is_current(frame, offset) && (!frozen || frame.has(suspect_flag))) {
        if (!begun || offset == expected) {
          covered += frame.size - 4;
          expected = offset + frame.size - 4 != size ? offset + frame.size - 4 : 0;
        }
        begun = true;
        suspect |= frame.has(suspect_flag);
        apply(range, offset, frame.payload() + 4, frame.size - 4);
      }
    }
    if (unfinished != 0 && cut == 0) {
      cut = unfinished;
      continue;
    }
    if (flaws_ == 0 && !walk.trusted) checked_from_ = start;
    if (covered < size || unfinished != 0) return Status::damaged;
    return frozen || suspect ? Status::recovered : Status::loaded;
  }
}

}  // namespace memcard::flash
