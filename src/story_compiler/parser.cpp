#include <algorithm>

#include "story_compiler/draft.hpp"
#include "story_compiler/keywords.hpp"
#include "story_compiler/spelling.hpp"

namespace memcard::story::detail {
namespace {

using Type = Node::Type;

constexpr std::size_t longest_line = 65535;
constexpr std::string_view prose_hint = R"(write "Speaker: text" for speech or "> text" for narration)";

/// Removes `word` from the front of `text`, if it is the first word there.
bool take(std::string_view& text, std::string_view word) {
  const std::size_t length = name_length(text);
  if (!same_letters(text.substr(0, length), word)) return false;
  text = trim_front(text.substr(length));
  return true;
}

/// The last comma, leaving out those in the brackets and quotation marks of a condition.
std::size_t find_last_comma(std::string_view text) {
  int depth = 0;
  bool inside = false;
  for (std::size_t at = text.size(); at-- != 0;) {
    if (quote_length(text.substr(at)) != 0) inside = !inside;
    if (inside) continue;
    if (text[at] == ',' && depth == 0) return at;
    depth += static_cast<int>(text[at] == ')') - static_cast<int>(text[at] == '(');
  }
  return text.rfind(',');
}

/// False when the first colon belongs to a keyword's line, mistyped or not, as in `DO clock(10:30)`.
bool is_speech(std::string_view line, std::size_t colon) {
  const std::string_view speaker = trim(line.substr(0, colon));
  const std::string_view text = line.substr(colon + 1);
  const std::string_view word = speaker.substr(0, name_length(speaker));
  if (text.empty() && !guess_keyword(word, word.size() > 5 ? 1 : 0).best().empty()) return false;
  if (word.size() == speaker.size()) return true;

  const bool enclosed = find_unquoted(line, ':') != colon ||
                        std::ranges::count(speaker, '(') > std::ranges::count(speaker, ')');
  if (enclosed || speaker.find_first_of("=<>") != npos) return guess_keyword(word, 1).best().empty();
  const bool joined = !text.empty() && trim_front(text).size() == text.size();
  const bool shouted = std::ranges::none_of(word, [](char byte) { return byte >= 'a' && byte <= 'z'; });
  const bool is_time =
      joined && text[0] >= '0' && text[0] <= '9' && speaker.back() >= '0' && speaker.back() <= '9';
  return !is_time || guess_keyword(word, shouted ? 1 : 0).best().empty();
}

class Parser {
 public:
  Parser(Draft& draft, Report& report) : draft_{draft}, report_{report} {}

  void read(Origin origin, std::string_view source) {
    node_ = {.origin = origin, .source = source};
    const std::string_view line = trim(source);
    if (line.empty() || line.starts_with("//")) return;
    if (source.size() > longest_line) {
      return fail(Problem::over_limit, line, "the line is over 65,535 bytes long", "split it");
    }
    if (const std::size_t at = find_unprintable(line); at != npos) {
      const bool control = static_cast<unsigned char>(line[at]) < 0x80;
      fail(Problem::bad_encoding, line.substr(at),
           control ? "this is a control character" : "this is not UTF-8 text",
           control ? "delete it" : "save the file as UTF-8");
      return;
    }
    if (line.front() == '#') return add(Type::label, trim(line.substr(1)));
    if (line.front() == '>') return add(Type::line, {}, trim(line.substr(1)));
    if (const std::size_t dash = dash_length(line)) return option(trim(line.substr(dash)));
    const std::size_t colon = line.find(':');
    if (colon == 0)
      return fail(Problem::bad_syntax, line, "the line has no speaker", std::string{prose_hint});
    if (colon != npos && is_speech(line, colon)) {
      return add(Type::line, trim(line.substr(0, colon)), trim(line.substr(colon + 1)));
    }
    keyword(line);
  }

  std::vector<Node> take_includes() { return std::move(includes_); }

 private:
  void add(Type type, std::string_view name = {}, std::string_view text = {}, std::string_view extra = {}) {
    node_.type = type;
    node_.name = name;
    node_.text = text;
    node_.extra = extra;
    draft_.nodes.push_back(node_);
  }

  void fail(Problem problem, std::string_view part, std::string message, std::string suggestion) {
    report_.add(problem, node_, part, std::move(message), std::move(suggestion));
    add(Type::broken);
  }

  void option(std::string_view rest) {
    const std::size_t comma = find_last_comma(rest);
    std::string_view tail = comma == npos ? rest.substr(rest.size()) : trim(rest.substr(comma + 1));
    const std::string_view target = take_word(tail);
    if (target.empty()) {
      return fail(Problem::bad_syntax, tail, "the option has no label", R"(write "- text, LABEL")");
    }
    node_.once = take(tail, "ONCE");
    const bool conditional = take(tail, "IF");
    if (conditional == tail.empty()) {
      return fail(Problem::bad_syntax, tail, "an option's last comma is followed by its label",
                  R"(write "- text, LABEL", then ONCE or IF condition, or both in that order)");
    }
    add(Type::option, target, trim(rest.substr(0, comma)), tail);
  }

  void keyword(std::string_view line) {
    const std::string_view word = line.substr(0, name_length(line));
    const Keyword* found = find_keyword(word);
    if (found == nullptr) {
      const Guess guess = guess_keyword(word, word.size() > 4 ? 2 : 1);
      std::string_view rest = line;
      std::string hint = guess.best().empty() ? std::string{prose_hint} : guess.suggest("");
      if (line.find("\xEF\xBC\x9A") != npos)
        hint = "use a plain colon after the speaker, not a full-width one";
      return fail(Problem::unknown_keyword, line, join(quoted(take_word(rest)), " is not a keyword"), hint);
    }
    std::string_view rest = trim(line.substr(word.size()));
    if (statement(found->type, rest)) return;
    report_.add(Problem::bad_syntax, node_, rest, join("this is not how ", found->word, " is written"),
                join("write ", found->example, "; if this is prose, ", prose_hint));
    // Keeps the shape of the script, so that one mistake makes one error.
    add(found->type == Type::decision || found->type == Type::begin_if ? found->type : Type::broken);
  }

  /// On failure `rest` starts at what is wrong.
  bool statement(Type type, std::string_view& rest) {
    switch (type) {
      case Type::go:
      case Type::call: {
        const std::string_view label = take_word(rest);
        const bool conditional = take(rest, "IF");
        if (label.empty() || conditional == rest.empty()) return false;
        add(type, label, {}, rest);
        return true;
      }
      case Type::otherwise:
        if (const bool conditional = take(rest, "IF"); conditional == rest.empty()) return false;
        add(type, {}, {}, rest);
        return true;
      case Type::begin_if:
      case Type::formerly:
      case Type::delay:
        if (rest.empty()) return false;
        add(type, rest, rest, rest);
        return true;
      case Type::variable:
      case Type::set:
      case Type::scene: return assignment(type, rest);
      case Type::command: return command(rest);
      case Type::broken:
        node_.text = unquote(rest);
        if (!node_.text.empty()) includes_.push_back(node_);
        return !node_.text.empty();
      default:
        if (type == Type::end && take(rest, "IF")) type = Type::end_if;
        if (rest.empty()) add(type);
        return rest.empty();
    }
  }

  bool assignment(Type type, std::string_view& rest) {
    const std::string_view name = rest.substr(0, name_length(rest));
    rest = trim_front(rest.substr(name.size()));
    std::string_view extra;
    if (const std::size_t sign = rest.starts_with('+') ? 1 : dash_length(rest);
        type == Type::set && sign != 0) {
      extra = rest.starts_with('+') ? "+" : "-";
      rest.remove_prefix(sign);
    }
    if (name.empty() || !rest.starts_with('=')) return false;
    rest = trim_front(rest.substr(1));
    if (rest.empty() && type != Type::scene) return false;
    std::string_view value = type == Type::scene ? unquote(rest) : rest;
    for (std::string_view words = rest; type == Type::variable && !words.empty(); take_word(words)) {
      const std::string_view before = trim(rest.substr(0, rest.size() - words.size()));
      const bool whole = quote_length(before) == 0 || unquote(before).size() != before.size();
      if (std::string_view names = words; whole && take(names, "FORMERLY") && !names.empty()) {
        value = before;
        extra = names;
        break;
      }
    }
    add(type, name, value, extra);
    return true;
  }

  bool command(std::string_view& rest) {
    const std::string_view name = rest.substr(0, name_length(rest));
    rest = trim_front(rest.substr(name.size()));
    if (name.empty() || !(rest.empty() || (rest.starts_with('(') && rest.ends_with(')')))) return false;
    add(Type::command, name);
    if (!rest.empty()) rest = trim(rest.substr(1, rest.size() - 2));
    for (bool more = !rest.empty(); more;) {
      const std::size_t comma = find_unquoted(rest, ',');
      add(Type::argument, {}, unquote(trim(rest.substr(0, comma))));
      more = comma != npos;
      if (more) rest.remove_prefix(comma + 1);
    }
    return true;
  }

  Draft& draft_;
  Report& report_;
  Node node_;
  std::vector<Node> includes_;
};

}  // namespace

std::vector<Node> parse(std::string_view text, std::uint32_t file, Draft& draft, Report& report) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.substr(0, 2).find('\0') != npos) {
    report.add(Problem::bad_encoding, {.origin = {file, 1}}, {}, "the file is UTF-16 or is not text",
               "save it as UTF-8");
    return {};
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (file == 0) draft.nodes.reserve(static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1);
  Parser parser{draft, report};
  std::size_t feed = text.find('\n');
  std::size_t carriage = text.find('\r');
  Origin origin{file, 0};
  for (std::size_t at = 0; at < text.size();) {
    if (feed < at) feed = text.find('\n', at);
    if (carriage < at) carriage = text.find('\r', at);
    const std::size_t end = std::min({feed, carriage, text.size()});
    ++origin.line;
    parser.read(origin, text.substr(at, end - at));
    at = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  return parser.take_includes();
}

}  // namespace memcard::story::detail
