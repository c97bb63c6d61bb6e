#pragma once

// Link memcard::story_compiler.

#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "memcard/story/compiler.hpp"

namespace memcard::story {
namespace detail {
struct Draft;
}

struct Option {
  std::string_view text;
  std::string_view target;
  bool once = false;
  std::string_view condition{};
};

/// Makes from C++ the image that the same script compiles to, with the same checks. It copies its
/// arguments. Expressions and `{name}` are written as in a script.
class Builder {
 public:
  Builder();
  Builder(Builder&& other) noexcept;
  Builder& operator=(Builder&& other) noexcept;
  ~Builder();

  Builder& number(std::string_view name, std::int32_t value, std::string_view formerly = {});
  Builder& flag(std::string_view name, bool value, std::string_view formerly = {});
  Builder& text(std::string_view name, std::string_view value, std::string_view formerly = {});

  Builder& label(std::string_view name);
  Builder& formerly(std::string_view label);
  Builder& entry();

  Builder& line(std::string_view speaker, std::string_view text);
  Builder& narration(std::string_view text) { return line({}, text); }
  Builder& decision(const std::vector<Option>& options);
  Builder& delay(std::chrono::milliseconds time);
  Builder& wait();
  Builder& scene(std::string_view setting, std::string_view value);
  Builder& command(std::string_view name, const std::vector<std::string_view>& arguments = {});
  Builder& set(std::string_view variable, std::string_view expression);

  Builder& begin_if(std::string_view condition);
  /// `ELSE`, or `ELSE IF` with a condition.
  Builder& otherwise(std::string_view condition = {});
  Builder& end_if();
  Builder& go_to(std::string_view label, std::string_view condition = {});
  Builder& call(std::string_view label, std::string_view condition = {});
  Builder& return_from_call();
  Builder& end();

  [[nodiscard]] Compiled build(const CompileOptions& options = {}) const;

 private:
  std::unique_ptr<detail::Draft> draft_;
};

}  // namespace memcard::story
