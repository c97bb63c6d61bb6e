#pragma once

#include <cstddef>

#include "memcard/buffer.hpp"

namespace memcard::journal {

/// An offset in the old bytes and one in the new.
struct Alignment {
  std::size_t before;
  std::size_t after;
};

/// Finds where two byte strings that start differently agree again for a long stretch, looking near first.
/// Gives both ends when they never do. The cost follows the distance, at well under a step a byte.
[[nodiscard]] Alignment realign(Bytes before, Bytes after);

}  // namespace memcard::journal
