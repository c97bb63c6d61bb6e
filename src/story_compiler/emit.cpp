#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "story/key.hpp"
#include "story_compiler/expression.hpp"
#include "story_compiler/fingerprint.hpp"
#include "story_compiler/keywords.hpp"
#include "story_compiler/pattern.hpp"

namespace memcard::story::detail {
namespace {

using Type = Node::Type;

std::optional<std::uint32_t> read_milliseconds(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string_view unit = trim(text.substr(end));
  const std::size_t point = std::min(text.find('.'), end);
  const std::string_view fraction = text.substr(point, end - point).substr(point < end ? 1 : 0);
  const std::string digits = join(text.substr(0, point), join(fraction, "000").substr(0, 3));
  std::uint32_t milliseconds = 0;
  const bool read =
      std::from_chars(digits.data(), digits.data() + digits.size(), milliseconds).ec == std::errc{};
  const bool in_seconds = unit.empty() || same_letters(unit, "s") || same_letters(unit, "second") ||
                          same_letters(unit, "seconds");
  const bool good = read && in_seconds && point + fraction.size() != 0 && fraction.find('.') == npos;
  return good && milliseconds <= 86'400'000 ? std::optional{milliseconds} : std::nullopt;
}

class Emitter {
 public:
  Emitter(Program& program, Report& report, const CompileOptions& options, std::vector<SourceText>& texts)
      : program_{program},
        report_{report},
        names_{program, report},
        patterns_{program, report, options, texts} {}

  void run(const std::vector<Node>& nodes) {
    for (const Node& node : nodes) {
      if (node.type == Type::broken) {
        after_mistake_ = true;
        if (list_ == none && !program_.sections.empty()) stand_in(node);
        continue;
      }
      if (node.type != Type::option && node.type != Type::argument) close_list();
      if (node.type == Type::label) section_file_ = node.origin.file;
      if (node.type == Type::variable || node.origin.file == section_file_) {
        take(node);
      } else if (std::exchange(warned_file_, node.origin.file) != node.origin.file && !after_mistake_) {
        report_.add(Problem::outside_section, node, {}, "this stands before the file's first section",
                    "put a label such as #START above it");
      }
      if (node.type != Type::option) after_mistake_ = false;
    }
    close_list();
    close_section();
    patterns_.report_untranslated();
    relate_statements(program_);
    if (!report_.failed()) mark_once_options(program_, offers_);
  }

 private:
  /// An `IF` that is still open.
  struct Block {
    const Node* node;
    std::uint32_t first;
    std::uint32_t test;  ///< the `unless` that waits for its target; `none` after the `ELSE`
    std::uint32_t print;
    std::vector<std::uint32_t> exits{};
  };

  void take(const Node& node) {
    switch (node.type) {
      case Type::label:
        close_section();
        program_.sections.push_back({.first = here(), .length = 0, .body = 0, .called = 0, .signs = {}});
        break;
      case Type::line: line(node); break;
      case Type::decision: open_list(node, Op::decision, 0); break;
      case Type::option: option(node); break;
      case Type::command: open_list(node, Op::command, key_of(Kind::once, node.name)); [[fallthrough]];
      case Type::argument: add_item(node.type == Type::command ? node.name : node.text, node); break;
      case Type::set: set(node); break;
      case Type::scene: scene(node); break;
      case Type::delay: delay(node); break;
      case Type::go:
      case Type::call: transfer(node); break;
      case Type::begin_if:
      case Type::otherwise:
      case Type::end_if: branch(node); break;
      case Type::wait: control(node, Op::wait); break;
      case Type::leave: control(node, Op::leave); break;
      case Type::end: control(node, Op::end); break;
      default: break;
    }
  }

  [[nodiscard]] std::uint32_t here() const { return size_of(program_.statements); }

  Statement& add(const Node& node, Op op, std::uint32_t print, std::uint32_t a, std::uint32_t b) {
    program_.sources.push_back(&node);
    return program_.statements.emplace_back(Statement{static_cast<std::uint32_t>(op), print, {}, a, b});
  }
  void control(const Node& node, Op op, std::uint32_t content = 0, std::uint32_t a = 0, std::uint32_t b = 0) {
    const auto number = static_cast<std::uint32_t>(op);
    add(node, op, make_print(print::control, number << 3U, mix(number, content)), a, b);
  }
  /// Effects on one `target` pair up when they are reworded, and are muted together.
  void effect(const Node& node, Op op, std::uint32_t target, std::uint32_t content, std::uint32_t a,
              std::uint32_t b) {
    add(node, op, make_print(print::effect, target, mix(target, content)), a, b).words[0] =
        1U << (target >> 27U);
  }
  Expression condition(const Node& node) {
    return node.extra.empty() ? Expression{}
                              : compile_expression(program_, report_, node, node.extra, Kind::flag);
  }
  /// Takes the place of a line with a mistake. It counts as output, so that no loop is invented.
  void stand_in(const Node& node) { control(node, Op::wait); }

  void close_section() {
    for (const Block& block : blocks_) {
      report_.add(Problem::unbalanced_if, *block.node, {}, "this IF does not end",
                  "add END IF before the next label");
    }
    blocks_.clear();
    if (program_.sections.empty()) return;
    program_.sections.back().length = here() - program_.sections.back().first;
    control(*program_.declarations[program_.sections.size() - 1], Op::finish);
  }

  void line(const Node& node) {
    const Pattern speaker = patterns_.add_prose(node, node.name, "speaker");
    const Pattern text = node.name.empty() ? patterns_.add_prose(node, node.text, "narration")
                                           : patterns_.add_prose(node, node.text, node.name, ":");
    patterns_.end_event();
    if (speaker.length > longest_name) {
      report_.add(Problem::over_limit, node, node.name, "the speaker's name is over 255 bytes long",
                  R"(write "> text" for narration)");
    }
    if (!node.name.empty()) check_speaker(node);
    const std::uint32_t voice = hash_text(node.name, 0);
    Statement& statement = add(node, Op::line, make_print(print::line, voice, hash_text(node.text, voice)),
                               speaker.offset, speaker.length << 24U | text.length);
    statement.head |= speaker.holes | text.holes;
    add_words(statement, node.text);
    ++program_.header.lines;
  }

  void check_speaker(const Node& node) {
    if (node.text.empty()) {
      report_.add(Problem::empty_line, node, node.text, join(quoted(node.name), " says nothing"),
                  "put the text on the same line");
    }
    const std::size_t length = name_length(node.name);
    const std::string_view rest = length == node.name.size() ? node.text : trim(node.name.substr(length));
    if (rest.empty() || rest.find(' ') != npos || find_keyword(node.name.substr(0, length)) == nullptr)
      return;
    if (names_.find(Kind::section, rest) != none || names_.find_variable(rest) != none ||
        read_milliseconds(rest)) {
      report_.add(Problem::keyword_as_speaker, node, node.name, join("this is speech by ", quoted(node.name)),
                  "if a keyword is meant, remove the colon");
    }
  }

  void open_list(const Node& node, Op op, std::uint32_t name) {
    list_ = here();
    list_print_ = 0;
    if (op == Op::command) return effect(node, op, name, 0, size_of(program_.items), 0);
    add(node, op, make_print(print::decision, 0, 0), size_of(program_.items), 0);
  }

  Item& add_item(std::string_view text, const Node& node) {
    const Pattern pattern =
        node.type == Type::option ? patterns_.add_prose(node, text, "option") : patterns_.add(node, text);
    if (node.type != Type::command) list_print_ = hash_text(text, list_print_);
    if (list_ != none) ++program_.statements[list_].b;
    return program_.items.emplace_back(Item{pattern.offset, pattern.length << 8U | pattern.holes, 0, 0, 0});
  }

  void option(const Node& node) {
    if (list_ != none && program_.statements[list_].op() == Op::command) close_list();
    if (list_ == none && !after_mistake_) {
      report_.add(Problem::stray_option, node, {}, "this option is not under a DECISION",
                  R"(put DECISION above it, or write "> - text" for narration)");
      after_mistake_ = true;
    }
    if (node.text.empty())
      report_.add(Problem::bad_syntax, node, {}, "the option has no text", R"(write "- text, LABEL")");
    offers_.push_back({&node, size_of(program_.sections) - 1, size_of(program_.items)});
    Item& item = add_item(node.text, node);
    const std::uint32_t section = names_.section(node, node.name);
    item.target = section == none ? 0 : section;
    item.condition = condition(node).value;
    if (node.once) item.once = std::exchange(next_once_, next_once_ + marks_an_option);
    if (list_ != none) add_words(program_.statements[list_], node.text);
  }

  void close_list() {
    if (list_ == none) return;
    Statement& statement = program_.statements[list_];
    if (statement.b == 0 && !after_mistake_) {
      report_.add(Problem::empty_menu, *program_.sources[list_], {}, "this DECISION has no options",
                  R"(add lines such as "- text, LABEL" under it)");
    }
    const auto sort = static_cast<print::Sort>(statement.print & print::sort_bits);
    statement.print = make_print(sort, statement.print, mix(statement.print, list_print_));
    const std::uint32_t shown = statement.b - (statement.op() == Op::command ? 1 : 0);
    program_.header.most_items = std::max(program_.header.most_items, shown);
    patterns_.end_event();
    list_ = none;
  }

  void set(const Node& node) {
    const std::uint32_t symbol = names_.variable(node, node.name);
    if (symbol == none) return stand_in(node);
    const Kind kind = program_.symbols[symbol].kind;
    if (!node.extra.empty() && kind != Kind::number) {
      return report_.add(Problem::type_error, node, node.name, join(node.name, " is not a number"),
                         "set it with =");
    }
    const Expression value = compile_expression(program_, report_, node, node.text, kind, node.extra, symbol);
    effect(node, kind == Kind::text ? Op::set_text : Op::set, first_key(program_, symbol), value.print,
           symbol, value.value);
  }

  void scene(const Node& node) {
    const std::uint32_t symbol = names_.find(Kind::scene, node.name);
    if (symbol == none && !report_.failed()) {
      report_.add(Problem::name_clash, node, node.name,
                  join("saves could not tell ", node.name, " from another setting"), "rename it");
    }
    control(node, Op::scene, hash_text(node.text, key_of(Kind::scene, node.name)), symbol,
            add_stored_text(program_, report_, node, node.text));
  }

  void delay(const Node& node) {
    const auto milliseconds = read_milliseconds(node.text);
    if (!milliseconds) {
      report_.add(Problem::bad_syntax, node, node.text, join(quoted(node.text), " is not a time"),
                  "write seconds from 0 to 86400, with a point for a fraction: DELAY 1.5");
    }
    control(node, Op::delay, milliseconds.value_or(0), milliseconds.value_or(0));
  }

  void transfer(const Node& node) {
    const std::uint32_t section = names_.section(node, node.name);
    const Expression when = condition(node);
    if (section == none) return stand_in(node);
    const std::uint32_t content = mix(first_key(program_, section), when.print);
    if (node.type == Type::go) return control(node, Op::go, content, section, when.value);
    // All calls have one target, so that a call of a renamed section still pairs with itself.
    effect(node, Op::call, 0, content, section, when.value);
  }

  void branch(const Node& node) {
    if (node.type == Type::begin_if) {
      blocks_.push_back({.node = &node, .first = here(), .test = none, .print = 0});
    } else if (blocks_.empty() || (node.type == Type::otherwise && blocks_.back().test == none)) {
      return report_.add(Problem::unbalanced_if, node, {}, "no IF is open for this line",
                         "add the IF, or remove the line");
    }
    Block& block = blocks_.back();
    if (node.type == Type::otherwise) {
      block.exits.push_back(here());
      control(node, Op::skip, block.print, 0, block.first);
    }
    if (block.test != none) program_.statements[std::exchange(block.test, none)].a = here();
    if (node.type == Type::end_if) {
      for (const std::uint32_t exit : block.exits) program_.statements[exit].a = here();
      control(node, Op::join, block.print, 0, block.first);
      blocks_.pop_back();
    } else if (node.type == Type::begin_if || !node.extra.empty()) {
      const Expression when = condition(node);
      block.test = here();
      block.print = when.print;
      control(node, Op::unless, when.print, 0, when.value);
    }
  }

  Program& program_;
  Report& report_;
  Names names_;
  Patterns patterns_;
  std::vector<Block> blocks_;
  std::vector<Offer> offers_;
  std::uint32_t list_ = none;  ///< the decision or command that takes the next item
  std::uint32_t list_print_ = 0;
  std::uint32_t next_once_ = program_.header.sections;
  std::uint32_t section_file_ = none;
  std::uint32_t warned_file_ = none;
  bool after_mistake_ = false;
};

}  // namespace

void emit(const Draft& draft, Program& program, Report& report, const CompileOptions& options,
          std::vector<SourceText>& texts) {
  std::size_t bytes = program.strings.size();
  for (const Node& node : draft.nodes) bytes += node.name.size() + node.text.size();
  program.strings.reserve(bytes);
  program.statements.reserve(draft.nodes.size());
  program.sources.reserve(draft.nodes.size());
  Emitter{program, report, options, texts}.run(draft.nodes);
}

}  // namespace memcard::story::detail
