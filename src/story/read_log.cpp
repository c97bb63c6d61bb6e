#include "memcard/story/read_log.hpp"

#include <utility>

namespace memcard::story::detail {

LineSet::LineSet(std::uint32_t& spread, std::span<std::uint32_t> lines) : spread_{&spread}, lines_{lines} {}

/// The entry that holds `line`, or the free one where it belongs, or null when the set is full.
std::uint32_t* LineSet::probe(std::uint32_t line) const {
  auto at = static_cast<std::size_t>(std::uint64_t{line} * lines_.size() >> 32U);
  for (std::size_t tried = 0; tried < lines_.size(); ++tried) {
    if (lines_[at] == line || lines_[at] == 0) return &lines_[at];
    if (++at == lines_.size()) at = 0;
  }
  return nullptr;
}

/// Each move brings a line nearer to where probing starts, so this ends. Growth sends lines towards the
/// back, which is why it starts there.
void LineSet::respread() {
  for (bool moved = true; moved;) {
    moved = false;
    for (std::size_t at = lines_.size(); at-- != 0;) {
      const std::uint32_t line = std::exchange(lines_[at], 0);
      if (line == 0) continue;
      *probe(line) = line;
      moved |= lines_[at] == 0;
    }
  }
  *spread_ = static_cast<std::uint32_t>(lines_.size());
}

bool LineSet::add(std::uint32_t line) {
  if (lines_.empty()) return false;
  if (*spread_ != lines_.size()) respread();
  std::uint32_t* entry = probe(line);
  return entry != nullptr && std::exchange(*entry, line) == line;
}

}  // namespace memcard::story::detail
