#pragma once

#include <string>
#include <string_view>

#include "memcard/buffer.hpp"
#include "memcard/compressor.hpp"
#include "memcard/status.hpp"

/// A record as text that survives a chat. docs/slots.md gives the format.
namespace memcard::detail {

/// Empty when there is no memory.
[[nodiscard]] std::string to_code(Bytes record, const Compressor* compressor);
/// Finds the code in `text`. Gives `loaded`, `damaged` or `incompatible`.
[[nodiscard]] Result from_code(std::string_view text, const Compressor* compressor, Buffer& record);

}  // namespace memcard::detail
