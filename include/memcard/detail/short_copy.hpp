#pragma once

#include <cstddef>
#include <cstring>

#include "memcard/detail/device.hpp"

namespace memcard::detail {

/// Copies a short run without a call, which would cost more than the copy.
inline void copy_bytes(void* to, const void* from, std::size_t size) {
  const auto copy_ends = [&](std::size_t part) {
    std::memcpy(to, from, part);
    std::memcpy(static_cast<char*>(to) + (size - part), static_cast<const char*>(from) + (size - part), part);
  };
  if (size > 16 || bare_metal) {
    if (size != 0) std::memcpy(to, from, size);
  } else if (size >= 8) {
    copy_ends(8);
  } else if (size >= 4) {
    copy_ends(4);
  } else if (size >= 2) {
    copy_ends(2);
  } else if (size == 1) {
    copy_ends(1);
  }
}

}  // namespace memcard::detail
