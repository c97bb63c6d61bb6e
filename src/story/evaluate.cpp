#include "story/evaluate.hpp"

#include <algorithm>
#include <limits>

#include "story/format.hpp"
#include "story/key.hpp"

namespace memcard::story::detail {
namespace {

/// Empty after a division by zero. That spreads, except past an AND or OR whose left side decides.
using Value = std::optional<std::int32_t>;

std::int32_t saturate(std::int64_t number) {
  using Limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(number, Limits::min(), Limits::max()));
}

std::int32_t draw(std::int64_t low, std::int64_t high, std::uint32_t& random) {
  random += 0x9E3779B9U;
  const auto choices = static_cast<std::uint64_t>(high - low + 1);
  return saturate(low + static_cast<std::int64_t>(mix(0, random) * choices >> 32U));
}

Value combine(Code code, Value left, Value right, std::uint32_t& random) {
  if (code == Code::both) return left.value_or(0) == 0 ? left : right;
  if (code == Code::either) return left == 0 ? right : left;
  if (!left || !right) return {};
  const std::int64_t wide = *left;
  switch (code) {
    case Code::random: return draw(std::min(*left, *right), std::max(*left, *right), random);
    case Code::add: return saturate(wide + *right);
    case Code::subtract: return saturate(wide - *right);
    case Code::multiply: return saturate(wide * *right);
    case Code::divide:
    case Code::remainder:
      if (*right == 0) return {};
      if (*right == -1) return code == Code::divide ? saturate(-wide) : 0;
      return code == Code::divide ? *left / *right : *left % *right;
    case Code::equal: return *left == *right;
    case Code::less: return *left < *right;
    default: return *left > *right;
  }
}

}  // namespace

std::optional<std::int32_t> evaluate(const Tables& tables, const Memory& memory, std::uint32_t code,
                                     std::uint32_t& random) {
  Value stack[expression_stack + 1];
  Value* top = stack;
  const auto take = [&] { return load<std::uint32_t>(tables.code, code++); };
  for (;;) {
    const std::uint32_t word = take();
    switch (const auto what = static_cast<Code>(word & 0xFFU)) {
      case Code::done: return *top;
      case Code::number: *++top = static_cast<std::int32_t>(take()); break;
      case Code::variable: *++top = memory.number(word >> 8U); break;
      case Code::visits: *++top = memory.visits(word >> 8U); break;
      case Code::same_text: {
        const std::string_view left = memory.operand(take());
        *++top = left == memory.operand(take());
        break;
      }
      case Code::negate: *top = combine(Code::subtract, 0, *top, random); break;
      case Code::invert: *top = combine(Code::equal, 0, *top, random); break;
      default: --top; *top = combine(what, top[0], top[1], random);
    }
  }
}

}  // namespace memcard::story::detail
