#pragma once

#include <cstdint>
#include <optional>

#include "memcard/story/detail/memory.hpp"

namespace memcard::story::detail {

/// Runs the validated expression at `code`, and advances `random` for each number that it draws.
/// Results stop at the ends of 32 bits. Gives nothing when it depends on a division by zero.
std::optional<std::int32_t> evaluate(const Tables& tables, const Memory& memory, std::uint32_t code,
                                     std::uint32_t& random);

}  // namespace memcard::story::detail
