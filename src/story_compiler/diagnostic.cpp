#include <algorithm>
#include <functional>
#include <iterator>

#include "story_compiler/draft.hpp"
#include "story_compiler/spelling.hpp"

namespace memcard::story {

std::string_view name(Problem problem) {
  static constexpr const char* names[] = {
      "unreadable_file",  "bad_encoding",       "over_limit",       "no_sections",     "outside_section",
      "unknown_keyword",  "bad_syntax",         "bad_name",         "duplicate_label", "duplicate_variable",
      "name_clash",       "unknown_target",     "unknown_variable", "type_error",      "empty_menu",
      "stray_option",     "unbalanced_if",      "silent_loop",      "bad_translation", "unreachable_section",
      "unreachable_line", "keyword_as_speaker", "empty_line",       "endless_calls",   "untranslated"};
  static_assert(std::size(names) == static_cast<std::size_t>(Problem::untranslated) + 1);
  return names[static_cast<std::size_t>(problem)];
}

std::string Diagnostic::text() const {
  using detail::join;
  return join(file, ":", std::to_string(line), ":", std::to_string(column),
              is_error() ? ": error: " : ": warning: ", message, suggestion.empty() ? "" : "; ", suggestion,
              " [", name(problem), "]");
}

namespace detail {

void Report::add(Problem problem, const Node& node, std::string_view part, std::string message,
                 std::string suggestion) {
  const std::string_view line = node.source;
  const std::less<const char*> before;
  if (before(part.data(), line.data()) || before(line.data() + line.size(), part.data())) part = trim(line);
  const auto starts = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; };
  const std::string_view before_part =
      line.substr(0, line.empty() ? 0 : static_cast<std::size_t>(part.data() - line.data()));
  const auto column = static_cast<std::uint32_t>(std::ranges::count_if(before_part, starts)) + 1;
  Diagnostic found{problem, (*files_)[node.origin.file], node.origin.line,
                   column,  std::move(message),          std::move(suggestion)};
  if (found.is_error()) ++errors_;
  found_.emplace(std::array{node.origin.file, node.origin.line, column}, std::move(found));
}

std::string Report::place(const Node& node) const {
  return join((*files_)[node.origin.file], ":", std::to_string(node.origin.line));
}

std::vector<Diagnostic> Report::take() {
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(found_.size());
  for (auto& item : found_) diagnostics.push_back(std::move(item.second));
  return diagnostics;
}

}  // namespace detail
}  // namespace memcard::story
