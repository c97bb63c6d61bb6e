#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "memcard/text.hpp"

namespace memcard::story {

enum class Fault : std::uint8_t {
  none,

  // Of an image.
  not_a_story,
  newer_format,
  damaged,

  // Of resuming. The state is left as it was.
  too_large,   ///< the story needs a higher `Capacity`
  state_full,  ///< the state has no room for this story beside what it holds from another edition
  bad_state,   ///< no runner wrote this state

  // Of playing. The story stays at the statement.
  too_many_calls,
  endless_loop,
  divided_by_zero,
};

/// How well a saved position fits the script, from best to worst.
enum class Match : std::uint8_t {
  fresh,    ///< nothing was saved: the story starts
  exact,    ///< the same line
  moved,    ///< that line reworded or under another label, or else the next that survives
  section,  ///< the section was rewritten: it starts again, without the effects that it has had
  lost,     ///< the section is gone: the last one visited starts again, likewise
};

[[nodiscard]] std::string_view name(Match match);
[[nodiscard]] std::string_view describe(Fault fault);

struct Resumed {
  Match match = Match::fresh;
  Fault fault = Fault::none;
  /// Variables, visits and picks in the state that this script does not know.
  std::uint32_t unknown = 0;
  /// With `too_large` and `state_full`: the member of `Capacity` to raise, and to what.
  const char* capacity = "";
  std::uint32_t needed = 0;

  explicit operator bool() const { return fault == Fault::none; }
  /// One line for a person.
  [[nodiscard]] Text<159> message() const;
};

/// What the game should do next. Its texts last until the runner's next call that is not const.
struct Event {
  enum class Kind : std::uint8_t { line, decision, delay, wait, command, scene, end, fault };

  Kind kind = Kind::end;
  Fault fault = Fault::none;
  bool read_before = false;                     ///< line: the `ReadLog` already held it
  std::uint32_t milliseconds = 0;               ///< delay
  std::string_view speaker;                     ///< line; empty for narration
  std::string_view name;                        ///< command, scene
  std::string_view text;                        ///< line; a scene setting's value, empty when it is cleared
  std::span<const std::string_view> options;    ///< decision
  std::span<const std::string_view> arguments;  ///< command

  /// False at the end and at a fault.
  explicit operator bool() const { return kind < Kind::end; }
};

}  // namespace memcard::story
