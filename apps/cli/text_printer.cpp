#include "cli/text_printer.hpp"

#include <algorithm>
#include <utility>

#include "cli/json_printer.hpp"
#include "cli/path.hpp"
#include "cli/terminal.hpp"

namespace memcard::cli {

void TextPrinter::begin_line(std::string_view label) {
  if (std::exchange(started_, true)) out_ += '\n';
  out_.append(2 * std::min(levels_.size() - 1, deepest_indent), ' ').append(label) += ':';
}

void TextPrinter::begin_value(bool shares_line) {
  constexpr std::size_t numbers_a_line = 16;
  if (levels_.empty() || !levels_.back().is_array) return;
  Level& level = levels_.back();
  if (shares_line && level.run % numbers_a_line != 0) {
    out_ += ',';
  } else {
    std::string label;
    append_index(label, level.count);
    begin_line(label);
  }
  level.run = shares_line ? level.run + 1 : 0;
  ++level.count;
}

void TextPrinter::finish_value() { print_when_due(out_, levels_.empty()); }

void TextPrinter::begin(bool is_array) {
  begin_value(false);
  levels_.push_back({is_array});
}

void TextPrinter::key(std::string_view name) {
  std::string label;
  append_key(label, name);
  begin_line(label);
  ++levels_.back().count;
}

void TextPrinter::end() {
  if (levels_.back().count == 0)
    out_.append(started_ ? " " : "").append(levels_.back().is_array ? "[]" : "{}");
  levels_.pop_back();
  finish_value();
}

void TextPrinter::literal(std::string_view spelling) {
  begin_value(true);
  out_.append(started_ ? " " : "").append(spelling);
  finish_value();
}

void TextPrinter::string(std::string_view utf8) {
  begin_value(false);
  append_quoted(out_.append(started_ ? " " : ""), utf8);
  finish_value();
}

}  // namespace memcard::cli
