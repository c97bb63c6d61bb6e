#pragma once

#include <cstddef>

namespace memcard::journal {

/// How many bytes at the start of `a` and `b` are equal, up to `size`.
[[nodiscard]] std::size_t equal_prefix(const std::byte* a, const std::byte* b, std::size_t size);

/// The length of the run of changes at the start of `a` and `b`, whose first bytes differ. The run ends on
/// a changed byte, and takes in stretches of up to `bridge` equal bytes, which cost less than a new run.
[[nodiscard]] std::size_t changed_prefix(const std::byte* a, const std::byte* b, std::size_t size,
                                         std::size_t bridge);

}  // namespace memcard::journal
