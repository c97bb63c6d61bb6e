#include <algorithm>
#include <cstring>
#include <utility>

#include "journal/delta.hpp"
#include "journal/varint.hpp"
#include "memcard/detail/endian.hpp"
#include "memcard/limits.hpp"

namespace memcard::journal {
namespace {

/// Calls `visit(offset, bytes)` for each run. False when one is malformed or passes `size`.
template <class Visitor>
bool visit_runs(Bytes runs, std::uint32_t size, Visitor visit) {
  const std::byte* const end = runs.data() + runs.size();
  std::uint64_t at = 0;
  for (const std::byte* in = runs.data(); in != end;) {
    std::uint32_t gap = 0;
    std::uint32_t length = 0;
    in = get_varint(in, end, gap);
    if (in != nullptr) in = get_varint(in, end, length);
    if (in == nullptr || length > static_cast<std::size_t>(end - in) || at + gap + length > size)
      return false;
    visit(static_cast<std::uint32_t>(at + gap), Bytes{in, length});
    at += std::uint64_t{gap} + length;
    in += length;
  }
  return true;
}

/// Where bytes end up that `first` moves and `second` moves again.
std::vector<Move> compose(std::span<const Move> first, std::span<const Move> second) {
  std::vector<Move> both;
  both.reserve(first.size() + second.size());
  for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();) {
    const std::uint32_t low = std::max(a->to, b->from);
    const std::uint32_t high = std::min(a->to + a->size, b->from + b->size);
    if (low < high) both.push_back({a->from + (low - a->to), b->to + (low - b->from), high - low});
    ++(high == a->to + a->size ? a : b);
  }
  return both;
}

/// Walks back from the last delta, giving each one and where its result's bytes finally lie.
/// Returns the same for the bytes before the first.
template <class Visitor>
std::vector<Move> walk_back(std::span<const Delta> chain, Visitor visit) {
  std::vector<Move> onward{{0, 0, chain.back().size_after}};
  for (; !chain.empty(); chain = chain.first(chain.size() - 1)) {
    visit(chain.back(), onward);
    if (!chain.back().in_place) onward = compose(chain.back().moves, onward);
  }
  return onward;
}

void move_in_place(std::span<const Move> moves, std::byte* bytes, std::size_t size) {
  for (const Move& move : moves) {
    if (move.to < move.from) std::memmove(bytes + move.to, bytes + move.from, move.size);
  }
  for (std::size_t i = moves.size(); i-- != 0;) {
    if (moves[i].to > moves[i].from) std::memmove(bytes + moves[i].to, bytes + moves[i].from, moves[i].size);
  }
  std::size_t filled = 0;
  for (const Move& move : moves) {
    std::fill(bytes + filled, bytes + move.to, std::byte{});
    filled = std::size_t{move.to} + move.size;
  }
  std::fill(bytes + filled, bytes + size, std::byte{});
}

/// Holds each change back a little while its target is fetched, since changes lie far apart.
class Changes {
 public:
  void add(std::byte* target, Bytes bytes) {
#ifdef __GNUC__
    __builtin_prefetch(target, 1);
#endif
    apply(std::exchange(waiting_[next_++ % std::size(waiting_)], {target, bytes}));
  }
  void finish() {
    for (Change& change : waiting_) apply(std::exchange(change, {}));
  }

 private:
  struct Change {
    std::byte* target = nullptr;
    Bytes bytes;
  };

  static void apply(const Change& change) {
    using detail::load_little_endian;
    const auto [target, bytes] = change;
    std::size_t at = 0;
    for (; at + 8 <= bytes.size(); at += 8) {
      detail::store_little_endian(target + at, load_little_endian<std::uint64_t>(target + at) ^
                                                   load_little_endian<std::uint64_t>(&bytes[at]));
    }
    for (; at < bytes.size(); ++at) target[at] ^= bytes[at];
  }

  Change waiting_[16];
  std::size_t next_ = 0;
};

void xor_runs(const Delta& delta, std::span<const Move> onward, std::byte* bytes) {
  Changes changes;
  auto next = onward.begin();
  visit_runs(delta.runs, delta.size_after, [&](std::uint32_t at, Bytes run) {
    const auto end = static_cast<std::uint32_t>(at + run.size());
    while (next != onward.end() && next->from + next->size <= at) ++next;
    for (auto move = next; move != onward.end() && move->from < end; ++move) {
      const std::uint32_t low = std::max(at, move->from);
      const std::uint32_t high = std::min(end, move->from + move->size);
      changes.add(bytes + move->to + (low - move->from), run.subspan(low - at, high - low));
    }
  });
  changes.finish();
}

}  // namespace

bool parse_delta(Bytes bytes, std::uint32_t size_before, Delta& delta) {
  if (bytes.size() < 8) return false;
  const auto size_after = detail::load_little_endian<std::uint32_t>(bytes.data());
  const auto runs_size = detail::load_little_endian<std::uint32_t>(&bytes[4]);
  // Inserted bytes are spelt out, so a small delta cannot ask for a large buffer.
  if (runs_size > bytes.size() - 8 || size_after > std::uint64_t{size_before} + runs_size ||
      size_after > limits::record_bytes)
    return false;
  delta = {.size_after = size_after, .moves = {}, .runs = bytes.subspan(8, runs_size)};

  std::uint64_t from = 0;
  std::uint64_t to = 0;
  const std::byte* const end = bytes.data() + bytes.size();
  for (const std::byte* in = bytes.data() + 8 + runs_size; in != end;) {
    std::uint32_t numbers[3]{};
    for (std::uint32_t& number : numbers) in = in != nullptr ? get_varint(in, end, number) : nullptr;
    const auto [removed, inserted, size] = numbers;
    from += std::uint64_t{removed} + size;
    to += std::uint64_t{inserted} + size;
    if (in == nullptr || size == 0 || from > size_before || to > size_after) return false;
    delta.in_place = size == size_before && size == size_after;
    if (!delta.in_place)
      delta.moves.push_back(
          {static_cast<std::uint32_t>(from - size), static_cast<std::uint32_t>(to - size), size});
  }
  return visit_runs(delta.runs, size_after, [](std::uint32_t /*at*/, Bytes /*run*/) {});
}

bool apply_deltas(std::span<const Delta> chain, Buffer& buffer, std::size_t start) {
  if (chain.empty()) return true;
  const std::size_t size = chain.back().size_after;
  if (!buffer.resize(std::max(buffer.size(), start + size))) return false;
  std::byte* const bytes = buffer.data() + start;
  move_in_place(walk_back(chain, [](const Delta& /*delta*/, std::span<const Move> /*onward*/) {}), bytes,
                size);
  walk_back(chain, [&](const Delta& delta, std::span<const Move> onward) { xor_runs(delta, onward, bytes); });
  return buffer.resize(start + size);
}

}  // namespace memcard::journal
