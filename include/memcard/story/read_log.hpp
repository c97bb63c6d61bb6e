#pragma once

#include <cstdint>
#include <span>

namespace memcard::story {

/// The lines that the player has read in any playthrough. Keep it in a save of its own, beside the slots.
/// A patch may raise `Lines`.
template <std::uint32_t Lines = 2048>
struct ReadLog {
  std::uint32_t spread = 0;  ///< the size of `lines` when they were placed
  std::uint32_t lines[Lines + Lines / 4 + 1]{};
};

namespace detail {

/// A hash set in a `ReadLog`'s array. Zero marks a free entry.
class LineSet {
 public:
  LineSet() = default;
  LineSet(std::uint32_t& spread, std::span<std::uint32_t> lines);

  /// Gives true when `line` was there already.
  bool add(std::uint32_t line);

 private:
  [[nodiscard]] std::uint32_t* probe(std::uint32_t line) const;
  void respread();

  std::uint32_t* spread_ = nullptr;
  std::span<std::uint32_t> lines_;
};

}  // namespace detail
}  // namespace memcard::story
