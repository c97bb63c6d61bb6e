#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "cli/json.hpp"

/// Paths of values, such as `party[2].name` and `stock["old key"]`. The root is `.`.
namespace memcard::cli {

void append_key(std::string& path, std::string_view key);
void append_index(std::string& path, std::size_t index);

/// Applies `path=value` to the tree. A missing member, or the item after an array's last,
/// is added. With `as_word` the value is left for a schema to interpret. Throws `Failure`.
void assign(Json& root, std::string_view assignment, bool as_word);

}  // namespace memcard::cli
