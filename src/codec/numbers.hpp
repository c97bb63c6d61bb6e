#pragma once

#include <cstdint>

#include "memcard/schema.hpp"

namespace memcard::detail {

/// Turns the bits of a `from`, as `Cursor::number` gives them, into those of a `to`. False unless the value
/// stays exactly the same. It uses no floating-point instruction, so firmware links no routines for them.
[[nodiscard]] bool convert_number(Kind from, Kind to, std::uint64_t& bits);

/// True when every `from` converts.
[[nodiscard]] bool always_converts(Kind from, Kind to);

/// Stores the low `size` bytes of `bits` as a native number.
void store_number(void* out, std::uint64_t bits, std::size_t size);

}  // namespace memcard::detail
