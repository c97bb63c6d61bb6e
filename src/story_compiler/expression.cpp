#include "story_compiler/expression.hpp"

#include <charconv>

#include "story/key.hpp"
#include "story_compiler/fingerprint.hpp"
#include "story_compiler/spelling.hpp"
#include "story_compiler/symbols.hpp"

namespace memcard::story::detail {
namespace {

enum Level : std::uint8_t { disjunction, conjunction, comparison, sum, product, prefix };

struct Operator {
  std::string_view spelling;
  Level level;
  Code code;
  bool inverted = false;
};

constexpr Operator operators[] = {{"OR", disjunction, Code::either},
                                  {"AND", conjunction, Code::both},
                                  {"==", comparison, Code::equal},
                                  {"=", comparison, Code::equal},
                                  {"!=", comparison, Code::equal, true},
                                  {"<>", comparison, Code::equal, true},
                                  {"<=", comparison, Code::greater, true},
                                  {">=", comparison, Code::less, true},
                                  {"<", comparison, Code::less},
                                  {">", comparison, Code::greater},
                                  {"+", sum, Code::add},
                                  {"-", sum, Code::subtract},
                                  {"*", product, Code::multiply},
                                  {"/", product, Code::divide},
                                  {"%", product, Code::remainder}};

constexpr unsigned deepest = 48;

std::string_view describe(Kind kind) {
  return kind == Kind::number ? "a number" : kind == Kind::flag ? "true or false" : "a text";
}

/// Stops at the first mistake, after which it reads nothing more.
class Compiler {
 public:
  Compiler(Program& program, Report& report, const Node& node, std::string_view source)
      : program_{program}, report_{report}, names_{program, report}, node_{node}, rest_{trim(source)} {}

  Expression run(Kind wanted, std::string_view change, std::uint32_t target) {
    if (!change.empty()) variable(target, rest_);
    const Value value = binary(disjunction);
    if (!rest_.empty()) {
      fail(
          Problem::bad_syntax, rest_, join(quoted(rest_), " is not expected here"),
          "join values with + - * / %, = != < <= > >=, AND or OR; what an IF governs goes on the next lines");
    }
    expect(value, wanted);
    if (wanted == Kind::text) return {value.operand, print_};
    if (!change.empty()) put(change == "+" ? Code::add : Code::subtract, -1);
    put(Code::done, 0);
    return {start_, print_};
  }

 private:
  struct Value {
    Kind kind = Kind::number;
    std::string_view at{};
    std::uint32_t operand = 0;  ///< a text, which takes no code until it is compared
  };

  void fail(Problem problem, std::string_view part, std::string message, std::string_view suggestion) {
    if (!failed_) report_.add(problem, node_, part, std::move(message), std::string{suggestion});
    give_up();
  }
  void give_up() {
    failed_ = true;
    rest_ = {};
  }

  void expect(const Value& value, Kind wanted) {
    if (value.kind == wanted) return;
    fail(Problem::type_error, value.at,
         join("this is ", describe(value.kind), " where ", describe(wanted), " is needed"),
         wanted == Kind::flag   ? R"(compare it, as in coins > 0 or name = "Mara")"
         : wanted == Kind::text ? "put text in quotation marks"
                                : "a variable keeps the type of its default");
  }

  void put(Code code, int growth, std::uint32_t operand = 0) {
    program_.code.push_back(operand << 8U | static_cast<std::uint32_t>(code));
    print_ = mix(print_, static_cast<std::uint32_t>(code));
    stack_ += growth;
    if (stack_ > static_cast<int>(expression_stack) || size_of(program_.code) - start_ > expression_words)
      too_long();
  }
  void put_number(std::uint32_t number) {
    put(Code::number, 1);
    program_.code.push_back(number);
    print_ = mix(print_, number);
  }
  void too_long() { fail(Problem::over_limit, {}, "the expression is too long", "split it with a variable"); }

  bool take(std::string_view token) {
    std::size_t length = token == "-" ? dash_length(rest_) : rest_.starts_with(token) ? token.size() : 0;
    if (name_length(token) != 0)
      length = same_letters(rest_.substr(0, name_length(rest_)), token) ? token.size() : 0;
    rest_ = trim_front(rest_.substr(length));
    return length != 0;
  }
  void require(std::string_view token) {
    if (!take(token)) fail(Problem::bad_syntax, rest_, join("a \"", token, "\" is missing"), "add it here");
  }
  const Operator* take_operator(Level level) {
    for (const Operator& candidate : operators) {
      if (candidate.level >= level && take(candidate.spelling)) return &candidate;
    }
    return nullptr;
  }

  Value binary(Level level) {
    if (++depth_ > deepest) too_long();
    Value left = failed_ ? Value{} : unary();
    while (const Operator* found = take_operator(level)) {
      const Value right = binary(static_cast<Level>(found->level + 1));
      if (found->code != Code::equal) expect(left, found->level < comparison ? Kind::flag : Kind::number);
      expect(right, left.kind);
      const bool divides = found->code == Code::divide || found->code == Code::remainder;
      if (divides && right.at == "0")
        fail(Problem::type_error, right.at, "this divides by zero", "use another number");
      if (left.kind == Kind::text) {
        put(Code::same_text, 1);
        program_.code.insert(program_.code.end(), {left.operand, right.operand});
      } else {
        put(found->code, -1);
      }
      if (found->inverted) put(Code::invert, 0);
      left.kind = found->level <= comparison ? Kind::flag : Kind::number;
      left.at = left.at.substr(0, 0);
    }
    --depth_;
    return left;
  }

  Value unary() {
    const std::string_view at = rest_;
    if (const bool negated = take("-"); negated || take("NOT")) {
      const Kind kind = negated ? Kind::number : Kind::flag;
      expect(binary(negated ? prefix : comparison), kind);
      put(negated ? Code::negate : Code::invert, 0);
      return {kind, at};
    }
    if (take("(")) {
      const Value inner = binary(disjunction);
      require(")");
      return inner;
    }
    if (quote_length(rest_) != 0) return text();
    const std::string_view word = rest_.substr(0, name_length(rest_));
    rest_ = trim_front(rest_.substr(word.size()));
    if (word.empty()) {
      fail(Problem::bad_syntax, at, "a value is missing",
           R"(write a number, a variable, true, false or "text")");
      return {};
    }
    if (word.front() >= '0' && word.front() <= '9') return number(word);
    if (const bool yes = same_letters(word, "true"); yes || same_letters(word, "false")) {
      put_number(yes ? 1 : 0);
      return {Kind::flag, word};
    }
    return take("(") ? function(word) : variable(names_.variable(node_, word), word);
  }

  Value number(std::string_view word) {
    std::int32_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc{} || end != word.data() + word.size() || rest_.starts_with('.')) {
      fail(Problem::type_error, word, "this is not a whole number", "use one up to 2,147,483,647");
    }
    put_number(static_cast<std::uint32_t>(value));
    return {Kind::number, word};
  }

  Value text() {
    const std::string_view at = rest_;
    const std::string_view inside = at.substr(quote_length(at));
    std::size_t length = 0;
    while (length < inside.size() && quote_length(inside.substr(length)) == 0) ++length;
    const std::size_t close = quote_length(inside.substr(length));
    rest_ = trim_front(inside.substr(length + close));
    if (close == 0) fail(Problem::bad_syntax, at, "the text does not end", "add a quotation mark");
    print_ = hash_text(inside.substr(0, length), print_);
    return {Kind::text, at, add_stored_text(program_, report_, node_, inside.substr(0, length))};
  }

  Value variable(std::uint32_t symbol, std::string_view at) {
    if (symbol == none) {
      give_up();
      return {};
    }
    const Kind kind = program_.symbols[symbol].kind;
    print_ = mix(print_, first_key(program_, symbol));
    if (kind != Kind::text) put(Code::variable, 1, symbol);
    return {kind, at, symbol | variable_bit};
  }

  Value function(std::string_view word) {
    const bool visited = same_letters(word, "visited");
    if (same_letters(word, "random")) {
      expect(binary(disjunction), Kind::number);
      require(",");
      expect(binary(disjunction), Kind::number);
      put(Code::random, -1);
    } else if (visited || same_letters(word, "visits")) {
      const std::string_view label = rest_.substr(0, rest_.find(')'));
      rest_.remove_prefix(label.size());
      const std::uint32_t section = names_.section(node_, trim(label));
      if (section == none) return variable(none, word);
      print_ = mix(print_, first_key(program_, section));
      put(Code::visits, 1, section);
      if (visited) put_number(0);
      if (visited) put(Code::greater, -1);
    } else {
      fail(Problem::bad_syntax, word, join("there is no function ", quoted(word)),
           "use visits(LABEL), visited(LABEL) or random(low, high)");
    }
    require(")");
    return {visited ? Kind::flag : Kind::number, word};
  }

  Program& program_;
  Report& report_;
  Names names_;
  const Node& node_;
  std::string_view rest_;
  std::uint32_t start_ = size_of(program_.code);
  std::uint32_t print_ = 0;
  int stack_ = 0;
  unsigned depth_ = 0;
  bool failed_ = false;
};

}  // namespace

Expression compile_expression(Program& program, Report& report, const Node& node, std::string_view source,
                              Kind wanted, std::string_view change, std::uint32_t target) {
  return Compiler{program, report, node, source}.run(wanted, change, target);
}

bool varies(const Program& program, std::uint32_t code) {
  for (;; ++code) {
    switch (static_cast<Code>(program.code[code] & 0xFFU)) {
      case Code::done: return false;
      case Code::visits:
      case Code::random: return true;
      case Code::number: ++code; break;
      case Code::same_text: code += 2; break;
      default: break;
    }
  }
}

}  // namespace memcard::story::detail
