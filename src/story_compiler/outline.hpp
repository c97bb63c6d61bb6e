#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "story/format.hpp"

namespace memcard::story::detail {

inline std::string_view name_of(const Tables& tables, std::uint32_t symbol) {
  return literal_at(tables, symbol_at(tables, symbol).name);
}

/// A statement in a few words, much as the script has it.
std::string summarise(const Tables& tables, std::uint32_t index);

}  // namespace memcard::story::detail
