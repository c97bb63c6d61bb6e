#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "story_compiler/program.hpp"
#include "story_compiler/symbols.hpp"

namespace memcard::story::detail {

struct Pattern {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  std::uint32_t holes = 0;  ///< `holes_bit` when it has any
};

/// Adds the texts that the player sees to a program: translated, and with a hole for each `{name}`.
class Patterns {
 public:
  Patterns(Program& program, Report& report, const CompileOptions& options, std::vector<SourceText>& texts)
      : program_{program}, report_{report}, names_{program, report}, options_{options}, texts_{texts} {}

  Pattern add(const Node& node, std::string_view text);
  /// Each call appends to the strings just after the last one.
  Pattern add_prose(const Node& node, std::string_view text, std::string_view context,
                    std::string_view suffix = {});
  /// The texts added since the last call make one event, which a runner must have room to fill in.
  void end_event();
  void report_untranslated();

 private:
  Pattern add(const Node& node, std::string_view text, bool translated);
  std::uint32_t find_hole(const Node& node, std::string_view rest, bool translated);

  Program& program_;
  Report& report_;
  Names names_;
  const CompileOptions& options_;
  std::vector<SourceText>& texts_;
  std::uint32_t event_bytes_ = 0;
  std::uint32_t event_text_holes_ = 0;
  std::uint32_t untranslated_ = 0;
  const Node* first_untranslated_ = nullptr;
};

}  // namespace memcard::story::detail
