#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "memcard/buffer.hpp"

/// A delta moves stretches of the old bytes, in order, onto a background of zeros, and then XORs runs of
/// changes onto the result. XOR has no order, so a chain of deltas can be applied with one move of the bytes.
namespace memcard::journal {

struct Move {
  std::uint32_t from;
  std::uint32_t to;
  std::uint32_t size;
};

/// A parsed delta. It borrows the runs.
struct Delta {
  std::uint32_t size_after = 0;
  std::vector<Move> moves;
  bool in_place = false;  // nothing moves, and `moves` is empty
  Bytes runs;
};

/// Appends the delta to `out`. Gives up, with false, once it would pass `budget` bytes.
/// `moves` gets how many stretches it has.
[[nodiscard]] bool encode_delta(Bytes before, Bytes after, std::size_t budget, Buffer& out,
                                std::size_t& moves);

/// False when the bytes are not a sound delta on `size_before` bytes.
[[nodiscard]] bool parse_delta(Bytes bytes, std::uint32_t size_before, Delta& delta);

/// Applies a chain to the bytes of `buffer` from `start` on. False when there is no memory.
[[nodiscard]] bool apply_deltas(std::span<const Delta> chain, Buffer& buffer, std::size_t start);

}  // namespace memcard::journal
