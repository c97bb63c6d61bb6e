#pragma once

#include <cstddef>
#include <span>

#include "memcard/buffer.hpp"

namespace memcard {

/// Turns bytes into one Zstandard frame and back. `memcard::zstd()` in <memcard/zstd.hpp> gives one.
struct Compressor {
  bool (*compress)(Bytes bytes, Buffer& out);
  /// False unless the frame fills `out` exactly.
  bool (*decompress)(Bytes frame, std::span<std::byte> out);
};

}  // namespace memcard
