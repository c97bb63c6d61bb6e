#include "memcard/zstd.hpp"

#include <zstd.h>

namespace memcard {
namespace {

bool compress(Bytes bytes, Buffer& out) {
  // The quickest regular level: a snapshot is written while the player waits.
  constexpr int level = 1;
  if (!out.resize(ZSTD_compressBound(bytes.size()))) return false;
  const std::size_t size = ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), level);
  return ZSTD_isError(size) == 0 && out.resize(size);
}

bool decompress(Bytes frame, std::span<std::byte> out) {
  return ZSTD_decompress(out.data(), out.size(), frame.data(), frame.size()) == out.size();
}

}  // namespace

const Compressor& zstd() {
  static constexpr Compressor compressor{compress, decompress};
  return compressor;
}

}  // namespace memcard
