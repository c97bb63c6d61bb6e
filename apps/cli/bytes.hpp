#pragma once

#include <string_view>

#include "cli/command.hpp"
#include "memcard/buffer.hpp"
#include "memcard/document.hpp"

namespace memcard::cli {

inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline Bytes as_bytes(std::string_view text) { return std::as_bytes(std::span{text}); }

inline Bytes section(const Document& document, Extent extent) {
  return document.resident().subspan(extent.at, extent.size);
}

/// For the result of a call that makes a buffer grow.
inline void require_memory(bool grew) {
  if (!grew) throw Failure{"there is not enough memory"};
}

inline HeapBuffer copy_of(Bytes bytes) {
  HeapBuffer copy;
  require_memory(copy.assign(bytes));
  return copy;
}

}  // namespace memcard::cli
