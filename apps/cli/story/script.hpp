#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "memcard/story/compiler.hpp"

/// What the `story` commands share.
namespace memcard::cli {

inline constexpr Parameter po_option{"--po", "Use the translations in this PO file", Takes::optional};

/// Compiles a script, translated when `po` is not empty. A compiled image is taken as it is.
[[nodiscard]] story::Compiled read_story(const std::string& path, const std::string& po = {},
                                         bool list_texts = false);

/// To standard error. Throws `Failure` after printing when one is an error.
void print_diagnostics(const std::vector<story::Diagnostic>& diagnostics, bool with_warnings);

/// Throws `Failure` when writing `output` would destroy one of the story's own files.
void protect_sources(const story::Compiled& compiled, const std::string& output);

void print_json(const nlohmann::ordered_json& value);

/// Throws `Failure` in a build without libgettextpo.
[[nodiscard]] story::Translation read_translation(const std::string& path,
                                                  std::vector<story::Diagnostic>& diagnostics);

}  // namespace memcard::cli
