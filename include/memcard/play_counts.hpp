#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace memcard {

/// How often each level was played in each mode. A count stops at its type's maximum. A patch can add levels
/// and modes at the end, and widen `Count`.
template <std::size_t Levels, std::size_t Modes = 1, class Count = std::uint16_t>
struct PlayCounts {
  std::array<std::array<Count, Modes>, Levels> counts{};

  /// False, and counts nothing, for a level or a mode that is out of range.
  constexpr bool record(std::size_t level, std::size_t mode = 0) {
    if (level >= Levels || mode >= Modes) return false;
    Count& count = counts[level][mode];
    if (count != (std::numeric_limits<Count>::max)()) ++count;
    return true;
  }

  /// 0 when out of range.
  [[nodiscard]] constexpr Count count(std::size_t level, std::size_t mode = 0) const {
    return level < Levels && mode < Modes ? counts[level][mode] : Count{};
  }

  friend bool operator==(const PlayCounts&, const PlayCounts&) = default;
};

}  // namespace memcard
