#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "memcard/story/compiler.hpp"

namespace memcard::story::detail {

/// One line of a script, or one call of a `Builder`, split into its parts and not yet checked.
struct Node {
  enum class Type : std::uint8_t {
    label,     ///< name
    formerly,  ///< name: a list
    entry,
    variable,  ///< name; text: its default; extra: a list of former names
    line,      ///< name: the speaker; text
    decision,
    option,    ///< name: the target; text; extra: the condition
    command,   ///< name
    argument,  ///< text
    set,       ///< name; text: the expression; extra: `+`, `-` or nothing
    scene,     ///< name; text
    delay,     ///< text: seconds
    wait,
    begin_if,   ///< extra: the condition
    otherwise,  ///< extra: the condition, if any
    end_if,
    go,    ///< name; extra: the condition
    call,  ///< likewise
    leave,
    end,
    broken,  ///< already reported
  };

  Type type = Type::broken;
  bool once = false;   ///< option
  bool plain = false;  ///< variable: `text` is the text itself, without quotes
  Origin origin{};
  std::string_view source{};  ///< the whole line
  std::string_view name{};
  std::string_view text{};
  std::string_view extra{};
};

/// Gathers diagnostics.
class Report {
 public:
  explicit Report(const std::vector<std::string>& files) : files_{&files} {}

  /// `part` gives the column when it lies in the node's line.
  void add(Problem problem, const Node& node, std::string_view part, std::string message,
           std::string suggestion);
  [[nodiscard]] std::string place(const Node& node) const;
  [[nodiscard]] bool failed() const { return errors_ != 0; }
  [[nodiscard]] std::size_t errors() const { return errors_; }
  /// In the order of the script.
  [[nodiscard]] std::vector<Diagnostic> take();

 private:
  const std::vector<std::string>* files_;
  std::multimap<std::array<std::uint32_t, 3>, Diagnostic> found_;  ///< by file, line and column
  std::size_t errors_ = 0;
};

struct Draft {
  std::vector<Node> nodes;
  std::vector<std::string> files;
  std::deque<std::string> storage;  ///< what the nodes' views point into
};

/// Adds the lines of `text` to the draft, and gives its `INCLUDE` lines with the path as their `text`.
std::vector<Node> parse(std::string_view text, std::uint32_t file, Draft& draft, Report& report);

/// Checks a draft and makes its image.
Compiled finish(const Draft& draft, Report& report, const CompileOptions& options);

}  // namespace memcard::story::detail
