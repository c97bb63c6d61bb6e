#include "story_compiler/outline.hpp"

#include <algorithm>

#include "memcard/story/tools.hpp"
#include "story_compiler/spelling.hpp"

namespace memcard::story {
namespace detail {
namespace {

/// A text with `{name}` for each hole, cut to a readable length.
std::string spell(const Tables& tables, std::uint32_t offset, std::uint32_t length) {
  std::string_view pattern = string_at(tables, offset, length);
  std::string text;
  for (std::size_t at = 0; (at = pattern.find(hole)) != npos && pattern.size() - at >= hole_bytes;) {
    const std::uint32_t symbol = hole_symbol(&pattern[at]);
    text += join(pattern.substr(0, at), "{",
                 symbol < symbol_count(tables.header) ? name_of(tables, symbol) : "", "}");
    pattern.remove_prefix(at + hole_bytes);
  }
  text += pattern;
  const std::string_view start = shorten(text, 60);
  return join(start, start.size() < text.size() ? "..." : "");
}

std::string spell(const Tables& tables, const Item& item) {
  return spell(tables, item.string, item.length());
}

/// Graphviz reads backslashes and HTML entities in a label.
std::string dot_string(std::string_view text) {
  std::string out = "\"";
  for (const char byte : text) {
    if (byte == '"' || byte == '\\') out += '\\';
    out += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    if (byte == '&') out += "amp;";
  }
  return out + '"';
}

void write_ways(const Tables& tables, std::uint32_t index, std::string& out) {
  const auto way = [&](std::uint32_t target, const std::string& label, std::string_view style) {
    out += join("  ", dot_string(name_of(tables, index)), " -> ", dot_string(name_of(tables, target)),
                " [label=", dot_string(label), ", style=", style, "];\n");
  };
  const Section section = section_at(tables, index);
  std::uint32_t open_ifs_until = 0;
  for (std::uint32_t at = section.first; at < section.first + section.length; ++at) {
    const Statement statement = statement_at(tables, at);
    const Op op = statement.op();
    if (op == Op::unless || op == Op::skip) open_ifs_until = std::max(open_ifs_until, statement.a);
    const auto style = [&](std::uint32_t condition) {
      return condition != 0 || at < open_ifs_until ? "dashed" : "solid";
    };
    if (op == Op::go || op == Op::call) way(statement.a, op == Op::call ? "(call)" : "", style(statement.b));
    for (std::uint32_t i = 0; op == Op::decision && i < statement.b; ++i) {
      const Item item = item_at(tables, statement.a + i);
      way(item.target, spell(tables, item) + (item.once != 0 ? " (once)" : ""), style(item.condition));
    }
  }
}

}  // namespace

std::string summarise(const Tables& tables, std::uint32_t index) {
  const Statement it = statement_at(tables, index);
  switch (it.op()) {
    case Op::line:
      return join(spell(tables, it.a, it.speaker_length()), it.speaker_length() == 0 ? "> " : ": ",
                  spell(tables, it.a + it.speaker_length(), it.text_length()));
    case Op::decision:
      return join("DECISION - ", spell(tables, item_at(tables, it.a)), it.b > 1 ? " - ..." : "");
    case Op::command: return join("DO ", spell(tables, item_at(tables, it.a)));
    case Op::set:
    case Op::set_text: return join("SET ", name_of(tables, it.a));
    case Op::scene: return join("SCENE ", name_of(tables, it.a));
    case Op::call: return join("CALL ", name_of(tables, it.a));
    case Op::go: return join("GOTO ", name_of(tables, it.a));
    case Op::delay: return "DELAY";
    case Op::wait: return "WAIT";
    case Op::unless: return "IF";
    case Op::skip: return "ELSE";
    case Op::join: return "END IF";
    case Op::leave: return "RETURN";
    case Op::end: return "END";
    case Op::finish: break;
  }
  return "(the end of the section)";
}

}  // namespace detail

std::string graph(const Story& story) {
  const detail::Tables& tables = story.tables();
  std::string out = "digraph story {\n  node [shape=box];\n";
  for (std::uint32_t section = 0; section < tables.header.sections; ++section) {
    out += detail::join("  ", detail::dot_string(detail::name_of(tables, section)),
                        section == tables.header.start ? " [penwidth=3];\n" : ";\n");
  }
  for (std::uint32_t section = 0; section < tables.header.sections; ++section)
    detail::write_ways(tables, section, out);
  return out + "}\n";
}

}  // namespace memcard::story
