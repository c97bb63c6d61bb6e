#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

/// Output. Text from a file must pass through `printable`, or a `JsonSink`, on its way here.
namespace memcard::cli {

/// One UTF-8 character. `size` is 0 when the text does not start with one.
struct Character {
  char32_t code = 0;
  std::size_t size = 0;
};
[[nodiscard]] Character first_character(std::string_view text);
[[nodiscard]] bool is_utf8(std::string_view text);
/// C0, DEL and C1, and the marks that break a line or turn its direction.
[[nodiscard]] bool is_control(char32_t code);

/// Spells control characters and bytes that are not UTF-8 as `\x1b` or `\u202e`.
[[nodiscard]] std::string printable(std::string_view text);

enum class Tint : std::uint8_t { good, warning, bad, faint, strong };

[[nodiscard]] bool output_is_terminal();
/// `printable(text)`, coloured when standard output is a terminal and `NO_COLOR` is not set.
[[nodiscard]] std::string tinted(Tint tint, std::string_view text);

/// To standard output, as it is.
void print(std::string_view text);
void print_line(std::string_view text);
/// `memcard: ` and the message, made printable, as one line on standard error.
void warn(std::string_view message);

}  // namespace memcard::cli
