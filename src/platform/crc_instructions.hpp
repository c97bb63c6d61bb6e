#pragma once

#include <cstdint>

#include "memcard/buffer.hpp"

namespace memcard::platform {

/// Feeds as much of `bytes` as the processor's CRC-32C instruction can take into the raw register `crc`,
/// and returns the rest. That is all of them on a processor without the instruction.
Bytes crc_whole_words(Bytes bytes, std::uint32_t& crc);

}  // namespace memcard::platform
