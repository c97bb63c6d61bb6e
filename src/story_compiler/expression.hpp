#pragma once

#include <cstdint>
#include <string_view>

#include "story_compiler/program.hpp"

namespace memcard::story::detail {

struct Expression {
  std::uint32_t value = 0;  ///< where its code starts, or a text operand
  std::uint32_t print = 0;  ///< the same however it is spaced or capitalised
};

/// Compiles `source`, a part of `node`, which must give a number, a flag or a text as `wanted` says.
/// A `change` of "+" or "-" applies the result to the variable `target`.
Expression compile_expression(Program& program, Report& report, const Node& node, std::string_view source,
                              Kind wanted, std::string_view change = {}, std::uint32_t target = none);

/// True when the expression at `code` can give another result each time round a loop that sets nothing.
bool varies(const Program& program, std::uint32_t code);

}  // namespace memcard::story::detail
