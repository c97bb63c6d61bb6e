#include "memcard/story/detail/history.hpp"

namespace memcard::story::detail {

void History::lift_barrier() {
  for (std::uint32_t age = 0; age < size_; ++age) {
    Entry& entry = newest(age);
    if (entry.word != nullptr) continue;
    if (entry.old == barrier) entry.old = lifted;
    if (entry.old != stop) return;
  }
}

std::uint32_t History::distance(unsigned skip) const {
  for (std::uint32_t age = 0; age < size_; ++age) {
    const Entry& entry = newest(age);
    if (entry.word != nullptr) continue;
    if (entry.old == barrier) break;
    if (entry.old == stop && skip-- == 0) return age + 1;
  }
  return 0;
}

void History::undo(std::uint32_t count) {
  for (; count != 0; --count, --size_, --head_) {
    const Entry& entry = newest(0);
    if (entry.word != nullptr) std::memcpy(entry.word, &entry.old, sizeof entry.old);
  }
}

}  // namespace memcard::story::detail
