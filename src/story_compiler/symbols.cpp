#include "story_compiler/symbols.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "story/key.hpp"
#include "story_compiler/spelling.hpp"

namespace memcard::story::detail {
namespace {

using Type = Node::Type;

/// Suggestions compare a name with every other, so a script that is all mistakes stops getting them.
constexpr std::size_t most_guesses = 100;

bool is_label(std::string_view name) {
  while (!name.empty()) {
    const std::size_t length = name.front() == '-' || name.front() == '.' ? 1 : name_length(name);
    if (length == 0) return false;
    name.remove_prefix(length);
  }
  return true;
}

bool is_variable_name(std::string_view name) {
  constexpr std::string_view reserved[] = {"AND", "OR", "NOT", "TRUE", "FALSE"};
  return name_length(name) == name.size() && (name.front() < '0' || name.front() > '9') &&
         std::ranges::none_of(reserved, [name](auto word) { return same_letters(word, name); });
}

Kind kind_of(const Node& variable) {
  if (variable.type == Type::scene) return Kind::scene;
  if (variable.plain || quote_length(variable.text) != 0) return Kind::text;
  return same_letters(variable.text, "true") || same_letters(variable.text, "false") ? Kind::flag
                                                                                     : Kind::number;
}

class Declarer {
 public:
  Declarer(const Draft& draft, Program& program, Report& report)
      : draft_{draft}, program_{program}, report_{report}, names_{program, report} {}

  void run() {
    size_tables();
    Header& header = program_.header;
    for (const Node& node : draft_.nodes) {
      if (node.type == Type::label) add(node, Kind::section);
    }
    header.sections = size_of(program_.symbols);
    program_.symbols.resize(first_number(header), {.key = 0, .kind = Kind::once, .name = 0, .value = 0});
    program_.declarations.resize(first_number(header));
    for (const Node* node : variables_) {
      if (kind_of(*node) < Kind::text) add_variable(*node);
    }
    header.numbers = size_of(program_.symbols) - first_number(header);
    for (const Node* node : variables_) {
      if (kind_of(*node) >= Kind::text) add_variable(*node);
    }
    header.texts = size_of(program_.symbols) - first_text(header);
    add_former_names();
    const std::uint32_t start = names_.find(Kind::section, "START");
    header.start = start == none ? 0 : start;
  }

 private:
  void size_tables() {
    const auto names_in = [](std::string_view list) {
      return list.empty() ? 0 : static_cast<std::size_t>(std::ranges::count(list, ',')) + 1;
    };
    std::size_t keys = 0;
    KeyTable scenes{static_cast<std::size_t>(std::ranges::count(draft_.nodes, Type::scene, &Node::type))};
    for (const Node& node : draft_.nodes) {
      if (node.type == Type::option && node.once) program_.header.once_marks += marks_an_option;
      if (node.type == Type::label) ++keys;
      if (node.type == Type::formerly) keys += names_in(node.name);
      if (node.type == Type::variable) {
        keys += names_in(node.extra);
        variables_.push_back(&node);
      } else if (node.type == Type::scene) {
        const std::uint32_t key = key_of(Kind::scene, node.name);
        if (std::exchange(scenes[key].key, key) == 0) variables_.push_back(&node);
      }
    }
    program_.keys = KeyTable{keys + variables_.size() + program_.header.once_marks};
  }

  bool check_name(const Node& node, Kind kind, std::string_view name) {
    const bool label = kind == Kind::section;
    if (!name.empty() && name.size() <= longest_name && (label ? is_label(name) : is_variable_name(name)))
      return true;
    report_.add(
        Problem::bad_name, node, name, join(quoted(name), label ? " cannot be a label" : " cannot be a name"),
        label ? "use up to 255 letters, digits, _, - and . with no spaces; FORMERLY goes on the next line"
              : "use up to 255 letters, digits and _, starting with a letter");
    return false;
  }

  /// Lets `name` lead to `symbol`, and gives its key.
  std::uint32_t add_key(const Node& node, Kind kind, std::string_view name, std::uint32_t symbol) {
    const std::uint32_t key = key_of(kind, name);
    if (!check_name(node, kind, name)) return key;
    Bucket& bucket = program_.keys[key];
    const bool is_variable = kind != Kind::section && kind != Kind::scene;
    const std::uint32_t rival = bucket.key != 0 ? bucket.symbol
                                : is_variable   ? names_.find_variable(name)
                                                : none;
    if (rival == none) {
      bucket = {key, symbol};
      return key;
    }
    const Node& other = *program_.declarations[rival];
    const bool label = kind == Kind::section;
    if (same_letters(other.name, name)) {
      report_.add(
          label ? Problem::duplicate_label : Problem::duplicate_variable, node, name,
          join(label ? "the label " : "the variable ", name, " also stands at ", report_.place(other)),
          "rename or remove one of the two");
    } else {
      report_.add(
          Problem::name_clash, node, name,
          join("saves could not tell ", name, " from a name of ", other.name, " at ", report_.place(other)),
          "change the newer of the two");
    }
    return key;
  }

  Symbol& add(const Node& node, Kind kind) {
    const std::uint32_t key = add_key(node, kind, node.name, size_of(program_.symbols));
    program_.declarations.push_back(&node);
    const std::uint32_t name = program_.add_literal(node.name.substr(0, longest_name));
    return program_.symbols.emplace_back(Symbol{key, kind, name, kind == Kind::section ? key : 0});
  }

  void add_variable(const Node& node) {
    Symbol& symbol = add(node, kind_of(node));
    if (symbol.kind == Kind::flag) {
      symbol.value = same_letters(node.text, "true") ? 1 : 0;
    } else if (symbol.kind == Kind::text && (node.plain || unquote(node.text).size() != node.text.size())) {
      symbol.value = add_stored_text(program_, report_, node, node.plain ? node.text : unquote(node.text));
    } else if (symbol.kind != Kind::scene) {
      const std::size_t dash = dash_length(node.text);
      const std::string digits = join(dash != 0 ? "-" : "", node.text.substr(dash));
      std::int32_t value = 0;
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
      symbol.value = static_cast<std::uint32_t>(value);
      if (error == std::errc{} && end == digits.data() + digits.size()) return;
      report_.add(Problem::type_error, node, node.text,
                  join(quoted(node.text), " cannot be a variable's default"),
                  R"(write a whole number within 2,147,483,647 of zero, true, false or "text")");
    }
  }

  void add_former_names() {
    std::uint32_t section = none;
    for (const Node& node : draft_.nodes) {
      if (node.type == Type::label) ++section;
      if (node.type == Type::entry && section != none) program_.entries.push_back(section);
      if (node.type == Type::formerly && section != none) add_former_names(node, node.name, section);
      if (node.type == Type::variable && !node.extra.empty()) {
        add_former_names(node, node.extra, names_.find_variable(node.name));
      }
    }
  }

  void add_former_names(const Node& node, std::string_view list, std::uint32_t index) {
    if (index == none) return;
    Symbol& symbol = program_.symbols[index];
    for (bool more = true; more; ++program_.header.former_names) {
      const std::size_t comma = list.find(',');
      const std::uint32_t key = add_key(node, symbol.kind, trim(list.substr(0, comma)), index);
      if (symbol.kind == Kind::section && symbol.value == symbol.key) symbol.value = key;
      more = comma != npos;
      list.remove_prefix(comma + 1);
    }
  }

  const Draft& draft_;
  Program& program_;
  Report& report_;
  Names names_;
  std::vector<const Node*> variables_;
};

}  // namespace

void declare(const Draft& draft, Program& program, Report& report) { Declarer{draft, program, report}.run(); }

std::uint32_t Names::find(Kind kind, std::string_view name) const {
  const std::uint32_t symbol = program_.keys.find(key_of(kind, name));
  const bool found =
      symbol != none && program_.symbols[symbol].kind == kind && same_letters(program_.name(symbol), name);
  return found ? symbol : none;
}

std::uint32_t Names::find_variable(std::string_view name) const {
  return std::min({find(Kind::number, name), find(Kind::flag, name), find(Kind::text, name)});
}

std::string Names::suggest(std::string_view name, bool label, std::string_view otherwise) const {
  Guess guess{name};
  const std::uint32_t end = label ? program_.header.sections : size_of(program_.symbols);
  for (std::uint32_t i = label ? 0 : first_number(program_.header);
       i < end && report_.errors() < most_guesses; ++i) {
    if (program_.symbols[i].kind != Kind::scene) guess.offer(program_.name(i));
  }
  return guess.suggest(otherwise);
}

std::uint32_t Names::section(const Node& node, std::string_view label) const {
  const std::uint32_t symbol = find(Kind::section, label);
  if (symbol != none) return symbol;
  const std::uint32_t renamed = program_.keys.find(key_of(Kind::section, label));
  report_.add(Problem::unknown_target, node, label, join("there is no section ", quoted(label)),
              renamed < program_.header.sections
                  ? join("it is now ", program_.name(renamed))
                  : suggest(label, true, "add it, or INCLUDE the file that has it"));
  return none;
}

std::uint32_t Names::variable(const Node& node, std::string_view name) const {
  const std::uint32_t symbol = find_variable(name);
  if (symbol != none) return symbol;
  report_.add(Problem::unknown_variable, node, name, join("there is no variable ", quoted(name)),
              suggest(name, false, "declare it with VAR; text goes in quotation marks"));
  return none;
}

std::uint32_t add_stored_text(Program& program, Report& report, const Node& node, std::string_view text) {
  if (text.size() > longest_name) {
    report.add(Problem::over_limit, node, text, "a stored text is over 255 bytes long", "shorten it");
    return 0;
  }
  if (const std::size_t brace = text.find('{'); brace != npos) {
    report.add(Problem::bad_syntax, node, text.substr(brace), "a stored text cannot hold a {name}",
               "choose between texts with IF");
  }
  program.header.most_text_bytes = std::max(program.header.most_text_bytes, size_of(text));
  return program.add_literal(text);
}

}  // namespace memcard::story::detail
