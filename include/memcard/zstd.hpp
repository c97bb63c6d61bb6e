#pragma once

#include "memcard/compressor.hpp"

namespace memcard {

/// For `FolderCard::use` and for exports. Link `memcard::zstd`.
const Compressor& zstd();

}  // namespace memcard
