#pragma once

#include <cstddef>
#include <cstdint>

/// Unsigned LEB128: seven bits a byte, low bits first, the top bit set on all but the last.
namespace memcard::journal {

inline constexpr std::size_t varint_max_bytes = 5;

/// Returns the end of what it wrote.
inline std::byte* put_varint(std::byte* out, std::uint32_t number) {
  for (; number >= 0x80; number >>= 7U) *out++ = static_cast<std::byte>(number | 0x80U);
  *out++ = static_cast<std::byte>(number);
  return out;
}

/// Returns the end of what it read, or null when the number runs past `end` or five bytes.
inline const std::byte* get_varint(const std::byte* in, const std::byte* end, std::uint32_t& number) {
  number = 0;
  for (unsigned shift = 0; in != end && shift < 32; shift += 7) {
    const auto byte = static_cast<std::uint32_t>(*in++);
    number |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return in;
  }
  return nullptr;
}

}  // namespace memcard::journal
