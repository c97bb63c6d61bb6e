#include "memcard/story/builder.hpp"

#include <string>

#include "story_compiler/draft.hpp"
#include "story_compiler/program.hpp"
#include "story_compiler/spelling.hpp"

namespace memcard::story {

using detail::Node;
using Type = Node::Type;

namespace {

/// An option or an argument belongs to the call before it.
Node& add(detail::Draft& draft, Type type, std::string_view name = {}, std::string_view text = {},
          std::string_view extra = {}) {
  const auto keep = [&](std::string_view part) -> std::string_view {
    if (part.empty()) return {};
    return draft.storage.emplace_back(part);
  };
  const std::uint32_t calls = draft.nodes.empty() ? 0 : draft.nodes.back().origin.line;
  const bool is_item = type == Type::option || type == Type::argument;
  return draft.nodes.emplace_back(Node{.type = type,
                                       .origin = {0, calls + (is_item ? 0 : 1)},
                                       .name = keep(name),
                                       .text = keep(text),
                                       .extra = keep(extra)});
}

}  // namespace

Builder::Builder() : draft_{std::make_unique<detail::Draft>()} { draft_->files = {"builder"}; }
Builder::Builder(Builder&&) noexcept = default;
Builder& Builder::operator=(Builder&&) noexcept = default;
Builder::~Builder() = default;

Builder& Builder::number(std::string_view name, std::int32_t value, std::string_view formerly) {
  return add(*draft_, Type::variable, name, std::to_string(value), formerly), *this;
}
Builder& Builder::flag(std::string_view name, bool value, std::string_view formerly) {
  return add(*draft_, Type::variable, name, value ? "true" : "false", formerly), *this;
}
Builder& Builder::text(std::string_view name, std::string_view value, std::string_view formerly) {
  add(*draft_, Type::variable, name, value, formerly).plain = true;
  return *this;
}

Builder& Builder::label(std::string_view name) { return add(*draft_, Type::label, name), *this; }
Builder& Builder::formerly(std::string_view label) { return add(*draft_, Type::formerly, label), *this; }
Builder& Builder::entry() { return add(*draft_, Type::entry), *this; }
Builder& Builder::wait() { return add(*draft_, Type::wait), *this; }
Builder& Builder::end_if() { return add(*draft_, Type::end_if), *this; }
Builder& Builder::return_from_call() { return add(*draft_, Type::leave), *this; }
Builder& Builder::end() { return add(*draft_, Type::end), *this; }

Builder& Builder::line(std::string_view speaker, std::string_view text) {
  return add(*draft_, Type::line, speaker, text), *this;
}
Builder& Builder::scene(std::string_view setting, std::string_view value) {
  return add(*draft_, Type::scene, setting, value), *this;
}
Builder& Builder::set(std::string_view variable, std::string_view expression) {
  return add(*draft_, Type::set, variable, expression), *this;
}
Builder& Builder::begin_if(std::string_view condition) {
  // A space is reported as a missing value, where nothing would mean that there is no condition.
  return add(*draft_, Type::begin_if, {}, {}, condition.empty() ? " " : condition), *this;
}
Builder& Builder::otherwise(std::string_view condition) {
  return add(*draft_, Type::otherwise, {}, {}, condition), *this;
}
Builder& Builder::go_to(std::string_view label, std::string_view condition) {
  return add(*draft_, Type::go, label, {}, condition), *this;
}
Builder& Builder::call(std::string_view label, std::string_view condition) {
  return add(*draft_, Type::call, label, {}, condition), *this;
}

Builder& Builder::decision(const std::vector<Option>& options) {
  add(*draft_, Type::decision);
  for (const Option& option : options) {
    add(*draft_, Type::option, option.target, option.text, option.condition).once = option.once;
  }
  return *this;
}

Builder& Builder::command(std::string_view name, const std::vector<std::string_view>& arguments) {
  add(*draft_, Type::command, name);
  for (const std::string_view argument : arguments) add(*draft_, Type::argument, {}, argument);
  return *this;
}

Builder& Builder::delay(std::chrono::milliseconds time) {
  const std::string thousandths = std::to_string(1000 + time.count() % 1000).substr(1);
  const std::string seconds =
      detail::join(time.count() < 0 ? "-" : "", std::to_string(time.count() / 1000), ".", thousandths);
  return add(*draft_, Type::delay, {}, seconds), *this;
}

Compiled Builder::build(const CompileOptions& options) const {
  detail::Report report{draft_->files};
  for (const Node& node : draft_->nodes) {
    for (const std::string_view part : {node.name, node.text, node.extra}) {
      if (part.size() <= 0xFFFF && detail::find_unprintable(part) == detail::npos) continue;
      report.add(Problem::bad_encoding, node, {}, "this is not one line of UTF-8 text of up to 65,535 bytes",
                 "remove control characters, or split it");
    }
  }
  return detail::finish(*draft_, report, options);
}

}  // namespace memcard::story
