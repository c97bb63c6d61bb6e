#include <algorithm>
#include <cstring>

#include "journal/alignment.hpp"
#include "journal/changes.hpp"
#include "journal/delta.hpp"
#include "journal/varint.hpp"
#include "memcard/detail/endian.hpp"

namespace memcard::journal {
namespace {

/// A run's gap and length usually take this many bytes.
constexpr std::size_t run_overhead = 3;

std::size_t equal_suffix(Bytes a, Bytes b) {
  constexpr std::size_t stride = 256;
  const std::size_t most = std::min(a.size(), b.size());
  std::size_t size = 0;
  while (size + stride <= most &&
         std::memcmp(&a[a.size() - size - stride], &b[b.size() - size - stride], stride) == 0)
    size += stride;
  while (size < most && a[a.size() - size - 1] == b[b.size() - size - 1]) ++size;
  return size;
}

/// Calls `visit(offset, size)` for each run of changes, until it returns false.
template <class Visitor>
bool visit_runs(const std::byte* before, const std::byte* after, std::size_t size, Visitor visit) {
  for (std::size_t at = 0; (at += equal_prefix(before + at, after + at, size - at)) < size;) {
    const std::size_t length = changed_prefix(before + at, after + at, size - at, run_overhead);
    if (!visit(at, length)) return false;
    at += length;
  }
  return true;
}

class Encoder {
 public:
  Encoder(Bytes before, Bytes after, std::size_t budget, Buffer& out)
      : before_{before}, after_{after}, out_{out}, start_{out.size()}, limit_{out.size() + budget} {}

  bool in_place() {
    moves_.push_back({0, 0, static_cast<std::uint32_t>(after_.size())});
    return begin() && put_changes(0, 0, after_.size()) && finish();
  }

  bool with_moves() {
    if (!begin()) return false;
    Alignment at{0, 0};
    Alignment end{before_.size(), after_.size()};
    const auto pass_equal = [&] {
      const std::size_t size = equal_prefix(before_.data() + at.before, after_.data() + at.after,
                                            std::min(end.before - at.before, end.after - at.after));
      keep(at, size);
    };
    pass_equal();
    const std::size_t suffix = equal_suffix(before_.subspan(at.before), after_.subspan(at.after));
    end = {end.before - suffix, end.after - suffix};
    while (at.before != end.before || at.after != end.after) {
      const Alignment gap =
          realign(before_.first(end.before).subspan(at.before), after_.first(end.after).subspan(at.after));
      const std::size_t shared = std::min(gap.before, gap.after);
      if (!put_changes(at.before, at.after, shared)) return false;
      keep(at, shared);
      if (gap.after > shared && !put_run(nullptr, at.after, gap.after - shared)) return false;
      at = {at.before + gap.before - shared, at.after + gap.after - shared};
      pass_equal();
    }
    keep(at, suffix);
    return finish();
  }

  [[nodiscard]] std::size_t moves() const { return moves_.size(); }

 private:
  static constexpr std::size_t header_size = 8;

  bool begin() { return out_.resize(start_ + header_size); }

  bool finish() {
    detail::store_little_endian(out_.data() + start_, static_cast<std::uint32_t>(after_.size()));
    detail::store_little_endian(out_.data() + start_ + 4,
                                static_cast<std::uint32_t>(out_.size() - start_ - header_size));
    Move last{0, 0, 0};
    for (const Move& move : moves_) {
      std::byte bytes[3 * varint_max_bytes];
      const std::byte* const end = put_varint(
          put_varint(put_varint(bytes, move.from - last.from - last.size), move.to - last.to - last.size),
          move.size);
      if (move.size != 0 && !out_.append({bytes, end})) return false;
      last = move;
    }
    return out_.size() <= limit_;
  }

  /// Carries `size` old bytes over, and moves `at` past them.
  void keep(Alignment& at, std::size_t size) {
    const Move move{static_cast<std::uint32_t>(at.before), static_cast<std::uint32_t>(at.after),
                    static_cast<std::uint32_t>(size)};
    at = {at.before + size, at.after + size};
    if (!moves_.empty() && moves_.back().from + moves_.back().size == move.from &&
        moves_.back().to + moves_.back().size == move.to) {
      moves_.back().size += move.size;
    } else if (size != 0) {
      moves_.push_back(move);
    }
  }

  bool put_changes(std::size_t from, std::size_t to, std::size_t size) {
    const std::byte* const before = before_.data() + from;
    const std::byte* const after = after_.data() + to;
    return !plainly_over_budget(before, after, size) &&
           visit_runs(before, after, size, [&](std::size_t at, std::size_t length) {
             return put_run(before + at, to + at, length);
           });
  }

  /// Samples a large stretch, so that a save that changed all over costs no wasted pass.
  bool plainly_over_budget(const std::byte* before, const std::byte* after, std::size_t size) const {
    constexpr std::size_t samples = 128;
    constexpr std::size_t sample_size = 128;
    if (size < 8 * samples * sample_size) return false;
    std::uint64_t cost = 0;
    for (std::size_t at = 0; at + sample_size <= size; at += size / samples) {
      visit_runs(before + at, after + at, sample_size, [&](std::size_t /*at*/, std::size_t length) {
        cost += length + run_overhead - 1;
        return true;
      });
    }
    return out_.size() + cost * size / (samples * sample_size) > limit_;
  }

  /// `before` is null for inserted bytes.
  bool put_run(const std::byte* before, std::size_t at, std::size_t length) {
    if (out_.size() + length > limit_ || !out_.reserve(out_.size() + length + 2 * varint_max_bytes))
      return false;
    std::byte* const bytes =
        put_varint(put_varint(out_.data() + out_.size(), static_cast<std::uint32_t>(at - runs_end_)),
                   static_cast<std::uint32_t>(length));
    const std::byte* const after = after_.data() + at;
    for (std::size_t i = 0; i < length; ++i) bytes[i] = before != nullptr ? before[i] ^ after[i] : after[i];
    runs_end_ = at + length;
    return out_.resize(static_cast<std::size_t>(bytes - out_.data()) + length);
  }

  Bytes before_;
  Bytes after_;
  Buffer& out_;
  std::size_t start_;
  std::size_t limit_;
  std::size_t runs_end_ = 0;
  std::vector<Move> moves_;
};

}  // namespace

bool encode_delta(Bytes before, Bytes after, std::size_t budget, Buffer& out, std::size_t& moves) {
  const std::size_t start = out.size();
  Encoder encoder{before, after, budget, out};
  const bool fits = encoder.with_moves();
  const std::size_t size = fits ? out.size() - start : budget;
  moves = encoder.moves();
  if (before.size() != after.size() || moves <= 1 || size < after.size() / 64) return fits;

  // Repetitive bytes can suggest a move where there was none.
  HeapBuffer unmoved;
  if (!Encoder{before, after, size, unmoved}.in_place()) return fits;
  moves = 1;
  return out.resize(start) && out.append(unmoved);
}

}  // namespace memcard::journal
