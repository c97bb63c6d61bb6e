#include "journal/changes.hpp"

#include <bit>
#include <cstdint>
#include <cstring>

#include "memcard/detail/device.hpp"
#include "memcard/detail/endian.hpp"

namespace memcard::journal {
namespace {

std::uint64_t word_difference(const std::byte* a, const std::byte* b) {
  return detail::load_little_endian<std::uint64_t>(a) ^ detail::load_little_endian<std::uint64_t>(b);
}

}  // namespace

std::size_t equal_prefix(const std::byte* a, const std::byte* b, std::size_t size) {
  std::size_t at = 0;
  if constexpr (!detail::bare_metal) {
    constexpr std::size_t stride = 256;
    for (; at + 8 <= size; at += 8) {
      // memcmp is the fastest scan but does not say where it stopped, so it only skips long stretches.
      if (at == 32) {
        while (at + stride + 8 <= size && std::memcmp(a + at, b + at, stride) == 0) at += stride;
      }
      const std::uint64_t difference = word_difference(a + at, b + at);
      if (difference != 0) return at + static_cast<std::size_t>(std::countr_zero(difference)) / 8;
    }
  }
  while (at < size && a[at] == b[at]) ++at;
  return at;
}

std::size_t changed_prefix(const std::byte* a, const std::byte* b, std::size_t size, std::size_t bridge) {
  std::size_t end = 0;
  for (std::size_t at = 0; at < size && at - end <= bridge; ++at) {
    if (a[at] != b[at]) end = at + 1;
  }
  return end;
}

}  // namespace memcard::journal
