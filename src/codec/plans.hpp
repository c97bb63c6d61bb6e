#pragma once

#include <cstddef>
#include <cstdint>

#include "codec/migration.hpp"

namespace memcard::detail {

/// What to do with one stored field.
struct Step {
  enum class Action : std::uint8_t { copy, migrate, drop, refuse };

  Action action;
  std::uint32_t entry_at;
  /// Where the member is in its struct and, for a copy, how many bytes it and its neighbours take.
  std::uint32_t offset;
  std::uint32_t size;
  Route route;
};

/// Remembers how structs and enumerators were matched while a long sequence is read. It lives on the stack,
/// is left uninitialised where it can be, and only saves time: what does not fit is matched again.
struct Plans {
  struct Plan {
    TypeId stored_type;
    const Access* access;
    std::uint16_t first;
    std::uint16_t count;
  };

  struct Enumerator {
    TypeId stored_type;
    const Access* access;
    std::uint64_t stored_bits;
    std::uint64_t wanted_bits;
  };

  static constexpr std::size_t max_plans = 48;
  static constexpr std::size_t max_steps = 192;
  static constexpr std::size_t max_enumerators = 256;

  Plans() {}  // NOLINT(modernize-use-equals-default): it must not initialise the steps

  std::size_t plan_count = 0;
  std::size_t step_count = 0;
  bool enumerators_cleared = false;
  Plan plans[max_plans];
  union {
    Step steps[max_steps];
  };
  Enumerator enumerators[max_enumerators];
};

}  // namespace memcard::detail
