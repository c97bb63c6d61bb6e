#pragma once

// gettext's PO files. Link memcard::story_po. As libgettextpo keeps global state, calls take turns.

#include <filesystem>
#include <vector>

#include "memcard/story/compiler.hpp"

namespace memcard::story {

/// Leaves out entries that are fuzzy, obsolete or empty. Adds what is wrong with the file to `diagnostics`.
[[nodiscard]] Translation read_po(const std::filesystem::path& path, std::vector<Diagnostic>& diagnostics);

/// Writes the template of a script compiled with `list_texts`, to standard output when `path` is "-".
/// Gives what went wrong.
[[nodiscard]] std::vector<Diagnostic> write_pot(const Compiled& script, const std::filesystem::path& path);

}  // namespace memcard::story
