#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "story_compiler/program.hpp"

namespace memcard::story::detail {

/// True when play can pass from a statement to the one after it. A menu passes when no option is open.
template <class ItemAt>
bool goes_on(const Statement& statement, const ItemAt& item_at) {
  const Op op = statement.op();
  for (std::uint32_t i = 0; op == Op::decision && i < statement.b; ++i) {
    const Item item = item_at(statement.a + i);
    if (item.condition == 0 && item.once == 0) return false;
  }
  return op != Op::skip && op < Op::leave && (op != Op::go || statement.b != 0);
}

/// Calls `visit(index, statement)` for each statement of a section that play can reach from its top, in
/// order. Where `visit` gives false, play is followed no further.
template <class Visit>
void walk(const Program& program, const Section& section, std::vector<bool>& reached, const Visit& visit) {
  reached.assign(section.length + 2, false);
  std::uint32_t last = 0;
  const auto reach = [&](std::uint32_t offset) {
    reached[offset] = true;
    last = std::max(last, offset);
  };
  reach(0);
  for (std::uint32_t offset = 0; offset <= last && offset <= section.length; ++offset) {
    const Statement& statement = program.statements[section.first + offset];
    if (!reached[offset] || !visit(section.first + offset, statement)) continue;
    const Op op = statement.op();
    if ((op == Op::unless || op == Op::skip) && statement.a != 0) reach(statement.a - section.first);
    if (goes_on(statement, [&](std::uint32_t item) { return program.items[item]; })) reach(offset + 1);
  }
}

}  // namespace memcard::story::detail
