#pragma once

#include <cstdint>
#include <string_view>

#include "story_compiler/program.hpp"

namespace memcard::story::detail {

/// Gives every section, variable and scene setting its symbol, and leaves room for once-only options.
void declare(const Draft& draft, Program& program, Report& report);

/// Looks up names. Each function that takes a node reports a name that is missing, and gives `none`.
class Names {
 public:
  Names(const Program& program, Report& report) : program_{program}, report_{report} {}

  [[nodiscard]] std::uint32_t find(Kind kind, std::string_view name) const;
  [[nodiscard]] std::uint32_t find_variable(std::string_view name) const;
  [[nodiscard]] std::uint32_t section(const Node& node, std::string_view label) const;
  [[nodiscard]] std::uint32_t variable(const Node& node, std::string_view name) const;

 private:
  [[nodiscard]] std::string suggest(std::string_view name, bool label, std::string_view otherwise) const;

  const Program& program_;
  Report& report_;
};

/// Adds a text that a state will hold. Reports one that cannot be held.
std::uint32_t add_stored_text(Program& program, Report& report, const Node& node, std::string_view text);

}  // namespace memcard::story::detail
