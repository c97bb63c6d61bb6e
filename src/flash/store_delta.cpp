#include "flash/store.hpp"
#include "journal/varint.hpp"

namespace memcard::flash {
namespace {

/// Unchanged bytes between two changes that cost no more to write again than a new run would.
constexpr u32 bridge = 2;
/// The most that the gap and length of one run take.
constexpr u32 run_overhead = 6;

u32 range_end(u32 from, u32 size) { return size - from > compare_size ? from + compare_size : size; }

}  // namespace

Status Store::compare(const Draft& draft, u32 from) {
  compared_from_ = from;
  return replay(draft.id, {from, range_end(from, draft.size) - from, buffers.window, draft.bytes});
}

/// Measures or writes one frame's runs from `at` on, and moves `at` to the next change or the range's end.
u32 Store::encode_runs(const Draft& draft, u32& at, u32 budget, bool write) {
  const u32 end = range_end(compared_from_, draft.size);
  u32 total = 0;
  u32 previous_end = 0;
  u32 run_end = 0;
  // One step past the range, and past the last bridge, ends the last run.
  for (u32 next = at; at < end; ++next) {
    const u32 bit = next - compared_from_;
    const bool changed = next < end && (buffers.window[bit / 8] >> (bit % 8) & 1U) != 0;
    if (run_end <= at) {
      if (!changed) ++at;
      if (changed && total + run_overhead >= budget) break;
      if (changed) run_end = next + 1;
      continue;
    }
    const bool fits = total + run_overhead + next - at < budget;
    if (changed && fits) run_end = next + 1;
    if (fits && next - run_end + 1 <= bridge + (changed ? 1 : 0)) continue;

    const u32 size = run_end - at;
    std::byte code[2 * journal::varint_max_bytes];
    std::byte* code_end = journal::put_varint(code, (at - previous_end) * 16 + (size < 16 ? size - 1 : 15));
    if (size >= 16) code_end = journal::put_varint(code_end, size - 16);
    const auto code_size = static_cast<u32>(code_end - code);
    if (write) {
      put(code, code_size);
      put(draft.bytes + at, size);
    }
    total += code_size + size;
    at = previous_end = run_end;
    next = at - 1;
  }
  return total;
}

u32 Store::plan_delta(Draft& draft, Status& status) {
  u32 from = 0;
  while (from + compare_size < draft.size) from += compare_size;
  // Going backwards leaves the first range in the window, where writing starts.
  for (u32 total = 0;; from -= compare_size) {
    status = compare(draft, from);
    if (status != Status::loaded) return 0;
    for (u32 at = from, size = 0; (size = encode_runs(draft, at, max_payload, false)) != 0;) {
      if (draft.changes_end == 0) draft.changes_end = range_end(from, draft.size);
      total += size + frame_overhead + (size > max_payload / 2 ? run_overhead : 0);
    }
    if (from == 0) return total;
  }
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
