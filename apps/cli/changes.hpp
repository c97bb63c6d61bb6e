#pragma once

#include <functional>
#include <string>

#include "cli/json.hpp"

namespace memcard::cli {

/// `before` is null for a value that was added, and `after` for one that was removed.
using ChangeVisitor = std::function<void(const std::string& path, const Json* before, const Json* after)>;

/// Visits the smallest values that differ. Items added or removed in one place do not shift the rest.
void compare_values(const Json& before, const Json& after, std::string path, const ChangeVisitor& visit);

}  // namespace memcard::cli
