#include "flash/store.hpp"
#include "journal/varint.hpp"

namespace memcard::flash {
namespace {

/// Unchanged bytes between two changes that cost no more to write again than a new run would.
constexpr u32 bridge = 2;
/// The most that the gap and length of one run take.
constexpr u32 run_overhead = 6;

}  // namespace

u32 Store::range_end(u32 from, u32 size) const {
  return size - from > 8 * window_size() ? from + 8 * window_size() : size;
}

[[gnu::always_inline]] inline Status Store::compare(const Draft& draft, u32 from) {
  compared_from_ = from;
  return replay(draft.id, {from, range_end(from, draft.size) - from, buffers.window, draft.bytes + from});
}

/// Measures or writes one frame's runs from `at` on, and moves `at` to the next change or the range's end.
u32 Store::encode_runs(const Draft& draft, u32& at, u32 budget, bool write) {
  const u32 end = range_end(compared_from_, draft.size);
  const auto bits_from = [&](u32 offset) {
    const u32 bit = offset - compared_from_;
    return u32{buffers.window[bit / 8]} >> (bit % 8);
  };
  u32 total = 0;
  for (u32 previous_end = 0; at < end;) {
    const u32 bits = bits_from(at);
    if ((bits & 1U) == 0) {
      at += bits != 0 ? 1 : 8 - at % 8;
      continue;
    }
    if (total + run_overhead >= budget) return total;
    u32 size = 1;
    for (u32 next = 1; at + next < end && next <= size + bridge && total + run_overhead + next < budget;
         ++next) {
      if ((bits_from(at + next) & 1U) != 0) size = next + 1;
    }
    std::byte code[2 * journal::varint_max_bytes];
    std::byte* code_end = journal::put_varint(code, (at - previous_end) * 16 + (size < 16 ? size - 1 : 15));
    if (size >= 16) code_end = journal::put_varint(code_end, size - 16);
    const auto code_size = static_cast<u32>(code_end - code);
    if (write) {
      put(code, code_size);
      put(draft.bytes + at, size);
    }
    total += code_size + size;
    previous_end = at += size;
  }
  at = end;
  return total;
}

bool Store::plan_delta(Draft& draft) {
  u32 from = 0;
  while (range_end(from, draft.size) != draft.size) from = range_end(from, draft.size);
  u32 total = 0;
  u32 changes_end = 0;
  // Going backwards leaves the first range in the window, where writing starts.
  for (;; from -= 8 * window_size()) {
    draft.replaces = compare(draft, from);
    if (draft.replaces != Status::loaded || failed()) return true;
    for (u32 at = from, size = 0; (size = encode_runs(draft, at, max_payload, false)) != 0;) {
      if (changes_end == 0) changes_end = range_end(from, draft.size);
      total += size + frame_overhead + (size > max_payload / 2 ? run_overhead : 0);
    }
    if (from == 0) break;
  }
  if (total != 0 && total < draft.cost) {
    draft.cost = last_delta_size_ = total;
    draft.changes_end = changes_end;
  }
  return total != 0;
}

void Store::write_delta(const Draft& draft) {
  bool ended = false;
  for (u32 at = 0; at < draft.changes_end && !failed();) {
    const u32 from = at;
    if (compared_from_ != from && compare(draft, from) != Status::loaded) break;
    for (u32 next = at; at < range_end(from, draft.size); at = next) {
      // No sector is opened for a range that turns out to hold no changes.
      u32 size = encode_runs(draft, next, max_payload, false);
      if (size == 0) continue;
      const u32 room = reserve(size < 2 * run_overhead ? size : 2 * run_overhead);
      const u32 budget = size <= room ? max_payload : room;
      next = at;
      size = encode_runs(draft, next, budget, false);
      ended = next == draft.changes_end;
      last_frame_ = cursor_;
      start_frame(draft.id, delta_frame | (ended ? Type{} : more_flag), size);
      encode_runs(draft, at, budget, true);
      end_frame();
    }
  }
  // The flash read differently the second time.
  if (!ended && !failed()) failure_ = Cause::flash_read_failed;
}

}  // namespace memcard::flash
