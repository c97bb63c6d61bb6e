#pragma once

#include <bit>
#include <cstddef>
#include <cstring>

namespace memcard::detail {

inline constexpr bool little_endian = std::endian::native == std::endian::little;

/// Copies one number between memory order and little-endian order. Neither side need be aligned.
inline void copy_little_endian(void* to, const void* from, std::size_t size) {
  if constexpr (little_endian) {
    std::memcpy(to, from, size);
  } else {
    for (std::size_t i = 0; i < size; ++i) {
      static_cast<std::byte*>(to)[i] = static_cast<const std::byte*>(from)[size - 1 - i];
    }
  }
}

template <class Number>
Number load_little_endian(const std::byte* from) {
  Number number;
  copy_little_endian(&number, from, sizeof number);
  return number;
}

template <class Number>
void store_little_endian(std::byte* to, Number number) {
  copy_little_endian(to, &number, sizeof number);
}

}  // namespace memcard::detail
