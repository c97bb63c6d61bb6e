#pragma once

#include <cstdlib>
#include <string>

#include "cli/json_printer.hpp"
#include "cli/terminal.hpp"
#include "cli/values.hpp"

namespace memcard::cli {

/// The record's values as JSON text, which must be safe on a terminal.
inline std::string checked_json(const Document& document) {
  std::string text = to_line(values_of(document));
  if (printable(text) != text) std::abort();
  return text;
}

}  // namespace memcard::cli
