#include "memcard/story/event.hpp"

namespace memcard::story {

std::string_view name(Match match) {
  static constexpr const char* names[] = {"fresh", "exact", "moved", "section", "lost"};
  return names[static_cast<std::size_t>(match)];
}

std::string_view describe(Fault fault) {
  switch (fault) {
    case Fault::none: return "";
    case Fault::not_a_story: return "the bytes are not a compiled story";
    case Fault::newer_format: return "a newer memcard compiled this story";
    case Fault::damaged: return "the compiled story is damaged or cut short";
    case Fault::too_large: return "the story is too large for its state";
    case Fault::state_full: return "the state is full of entries from another edition of the script";
    case Fault::bad_state: return "the state does not hold a playthrough; call start()";
    case Fault::too_many_calls: return "calls are nested deeper than Capacity::calls";
    case Fault::endless_loop: return "the script loops without showing anything";
    case Fault::divided_by_zero: return "the script divides by zero";
  }
  return "";
}

Text<159> Resumed::message() const {
  Text<159> text{fault == Fault::none ? name(match) : describe(fault)};
  if (needed != 0) text.append("; raise Capacity::").append(capacity).append(" to ").append_number(needed);
  if (fault == Fault::state_full) text.append(", or call forget_unknown()");
  return text;
}

}  // namespace memcard::story
