#pragma once

// What `memcard story` does with compiled stories. Link memcard::story_compiler.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "memcard/story/image.hpp"

namespace memcard::story {

/// A statement, as `Compiled::origins` counts them.
struct Spot {
  std::uint32_t statement = 0;
  std::string section;
  std::string summary;
};

/// What a save made at one place of the old story does in the new one.
struct Outcome {
  Match match = Match::exact;
  Spot saved;
  Spot resumed;  ///< empty when it is lost
};

struct Comparison {
  std::vector<Outcome> places;
  /// Sections and variables whose counts and values the new story will not find, and how to mend that.
  std::vector<std::string> notes;
};

/// Resumes every place where a player of `before` could have saved, as a `Runner` on `after` would.
[[nodiscard]] Comparison compare(const Story& before, const Story& after);

/// The sections and the ways between them, in Graphviz's language.
[[nodiscard]] std::string graph(const Story& story);

/// A C++ header that defines `<name>_image` and `<name>_needs`. `name` must be an identifier.
[[nodiscard]] std::string cpp_header(const Story& story, std::string_view name);

}  // namespace memcard::story
