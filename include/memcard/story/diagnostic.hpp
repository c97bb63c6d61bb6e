#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace memcard::story {

enum class Problem : std::uint8_t {
  // Errors.
  unreadable_file,
  bad_encoding,
  over_limit,
  no_sections,
  outside_section,
  unknown_keyword,
  bad_syntax,
  bad_name,
  duplicate_label,
  duplicate_variable,
  name_clash,
  unknown_target,
  unknown_variable,
  type_error,
  empty_menu,
  stray_option,
  unbalanced_if,
  silent_loop,
  bad_translation,

  // Warnings.
  unreachable_section,
  unreachable_line,
  keyword_as_speaker,
  empty_line,
  endless_calls,
  untranslated,
};

[[nodiscard]] std::string_view name(Problem problem);

struct Diagnostic {
  Problem problem{};
  std::string file;
  std::uint32_t line = 1;    ///< for a `Builder`, the number of the call
  std::uint32_t column = 1;  ///< in characters, from 1
  std::string message;
  std::string suggestion;

  [[nodiscard]] bool is_error() const { return problem < Problem::unreachable_section; }
  /// `file:line:column: error: message; suggestion [problem]`
  [[nodiscard]] std::string text() const;
};

}  // namespace memcard::story
