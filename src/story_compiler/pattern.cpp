#include "story_compiler/pattern.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "story_compiler/spelling.hpp"

namespace memcard::story::detail {

/// The variable of the `{name}` that `rest` starts with, or `none`.
std::uint32_t Patterns::find_hole(const Node& node, std::string_view rest, bool translated) {
  const std::size_t close = rest.find('}');
  const std::string_view name = trim(rest.substr(1, close - 1));
  const bool well_formed = close != npos && !name.empty() && name_length(name) == name.size();
  if (!translated && well_formed) return names_.variable(node, name);
  const std::uint32_t symbol = well_formed ? names_.find_variable(name) : none;
  if (!translated) {
    report_.add(Problem::bad_syntax, node, rest, "this brace does not hold a variable's name",
                "write {name}, or {{ for a brace");
  } else if (symbol == none) {
    report_.add(Problem::bad_translation, node, node.text,
                join(quoted(rest.substr(0, close == npos ? close : close + 1)), " in this line's entry in ",
                     options_.translation->file, " is not a variable"),
                "leave each {name} as the source has it, and write {{ for a brace");
  }
  return symbol;
}

Pattern Patterns::add(const Node& node, std::string_view text, bool translated) {
  std::string& strings = program_.strings;
  Pattern pattern{.offset = size_of(strings)};
  std::uint32_t growth = 0;
  const bool plain = text.find('{') == npos && text.find('}') == npos;
  for (std::size_t at = 0; !plain && (at = text.find_first_of("{}")) != npos;) {
    strings.append(text.substr(0, at));
    text.remove_prefix(at);
    if (const bool doubled = text.size() > 1 && text[1] == text[0]; doubled || text[0] == '}') {
      strings.push_back(text[0]);
      text.remove_prefix(doubled ? 2 : 1);
      continue;
    }
    const std::uint32_t symbol = find_hole(node, text, translated);
    if (symbol == none) return pattern;
    text.remove_prefix(text.find('}') + 1);
    strings.push_back(hole);
    for (const unsigned shift : {0U, 8U, 16U}) strings.push_back(static_cast<char>(symbol >> shift));
    pattern.holes = holes_bit;
    if (program_.symbols[symbol].kind == Kind::text) {
      ++event_text_holes_;
    } else {
      growth += longest_number - hole_bytes;
    }
  }
  strings.append(text);
  pattern.length = size_of(strings) - pattern.offset;
  if (pattern.holes != 0) event_bytes_ += pattern.length + growth;
  return pattern;
}

Pattern Patterns::add(const Node& node, std::string_view text) { return add(node, text, false); }

Pattern Patterns::add_prose(const Node& node, std::string_view text, std::string_view context,
                            std::string_view suffix) {
  if (text.empty()) return add(node, text);
  if (options_.list_texts) {
    const std::string_view section = program_.name(size_of(program_.sections) - 1);
    texts_.push_back({join(context, suffix), std::string{text}, std::string{section}, node.origin});
  }
  if (options_.translation == nullptr) return add(node, text);

  const auto& entries = options_.translation->entries;
  auto found = entries.find({join(context, suffix), std::string{text}});
  if (found == entries.end()) found = entries.find({"", std::string{text}});
  if (found == entries.end()) {
    if (context != "speaker" && untranslated_++ == 0) first_untranslated_ = &node;
    return add(node, text);
  }
  std::string one_line = found->second;
  std::ranges::replace(one_line, '\n', ' ');
  if (one_line.size() > 0xFFFF || find_unprintable(one_line) != npos) {
    report_.add(
        Problem::bad_translation, node, node.text,
        join("this line's entry in ", options_.translation->file, " is not UTF-8 text of up to 65,535 bytes"),
        "convert the file with msgconv --to-code=UTF-8");
    return add(node, text);
  }
  // The source is checked too, so that a script has the same errors in every language.
  const auto room = std::pair{event_bytes_, event_text_holes_};
  program_.strings.resize(add(node, text).offset);
  std::tie(event_bytes_, event_text_holes_) = room;
  return add(node, found->second, true);
}

void Patterns::end_event() {
  Header& header = program_.header;
  header.most_line_bytes = std::max(header.most_line_bytes, std::exchange(event_bytes_, 0));
  header.most_text_holes = std::max(header.most_text_holes, std::exchange(event_text_holes_, 0));
}

void Patterns::report_untranslated() {
  if (untranslated_ == 0) return;
  report_.add(Problem::untranslated, *first_untranslated_, first_untranslated_->text,
              join("this text is missing or fuzzy in ", options_.translation->file,
                   ", so it stays as it is (", std::to_string(untranslated_), " in all)"),
              "update the file with msgmerge, and translate it");
}

}  // namespace memcard::story::detail
