#pragma once

#include <cstdint>

#include "memcard/buffer.hpp"

namespace memcard::journal {

/// The Castagnoli polynomial, bits reversed.
inline constexpr std::uint32_t crc_polynomial = 0x82F63B78;

/// Advances a raw CRC register past `bits` zero bits.
constexpr std::uint32_t crc_shift(std::uint32_t crc, unsigned bits) {
  for (; bits != 0; --bits) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? crc_polynomial : 0);
  return crc;
}

/// CRC-32C. To go on from earlier bytes, pass their result as `crc`.
[[nodiscard]] std::uint32_t crc32c(Bytes bytes, std::uint32_t crc = 0);

}  // namespace memcard::journal
