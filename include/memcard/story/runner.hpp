#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "memcard/story/detail/history.hpp"
#include "memcard/story/detail/memory.hpp"
#include "memcard/story/event.hpp"
#include "memcard/story/image.hpp"
#include "memcard/story/read_log.hpp"
#include "memcard/story/state.hpp"

namespace memcard::story {
namespace detail {

/// Where one level of the call stack is in the image.
struct Cursor {
  std::uint32_t section;
  std::uint32_t next;
  std::uint32_t muted;
  Caution caution;
};

/// What a runner needs beside the state. None of it is saved.
template <Capacity Room>
struct Workspace {
  static_assert(Room.history == 0 || std::has_single_bit(Room.history),
                "memcard: .history must be 0 or a power of 2");

  std::array<std::uint32_t, Room.sections + marks_an_option * Room.once_options + Room.numbers + Room.texts>
      slots;
  std::array<Cursor, Room.calls + 1> cursors;
  std::array<std::string_view, Room.options> texts;
  std::array<std::uint32_t, Room.options> offered;
  std::array<char, Room.line_bytes> line;
  std::array<History::Entry, Room.history> ring;
};

struct Statement;

}  // namespace detail

/// A `Runner` of any capacity. Between any two calls the state is complete and can be stored.
class RunnerBase {
 public:
  RunnerBase(const RunnerBase&) = delete;
  RunnerBase& operator=(const RunnerBase&) = delete;

  /// Finds the state's position in the story, or starts the story when the state is new. The next events
  /// are the scene settings, and then the line or menu that was on show. Other calls resume by themselves
  /// when the state was loaded or reset under the runner, but only this one says how it went.
  Resumed resume();
  /// The same in another edition or language of the story.
  Resumed resume(const Story& story);
  /// Answers `Fault::state_full`: drops what this script does not know, then resumes.
  Resumed forget_unknown();
  /// Forgets the playthrough and starts at the top. The same seed gives the same random numbers.
  Resumed start(std::uint32_t seed = 0);

  /// A decision is given again until `choose()` is called.
  [[nodiscard]] Event next();
  /// `option` counts from 0. False when no such option is on show.
  bool choose(std::size_t option);
  /// Leaves any calls and goes to the top of a section. False when there is no such label.
  bool jump(std::string_view label);

  /// Undoes everything since the line or menu before this one, which `next()` then gives again.
  /// It stops at a command, as the game's part of that cannot be undone.
  bool back();
  [[nodiscard]] bool can_go_back() const;
  /// Lets `back()` pass the latest command, which will then run again.
  void allow_back() { history_.lift_barrier(); }

  /// Records each line in `log`, which must outlive the runner. False when the story has more lines.
  template <std::uint32_t Lines>
  [[nodiscard]] bool keep(ReadLog<Lines>& log) {
    read_ = {log.spread, log.lines};
    return story_.line_count() <= Lines;
  }

  /// These give nothing when the story has no such name of that type.
  [[nodiscard]] std::optional<std::int32_t> number(std::string_view variable);
  [[nodiscard]] std::optional<bool> flag(std::string_view variable);
  [[nodiscard]] std::optional<std::string_view> text(std::string_view variable);
  [[nodiscard]] std::optional<std::string_view> scene(std::string_view setting);
  [[nodiscard]] std::optional<std::int32_t> visits(std::string_view label);
  /// These give false then, and for a text over `Capacity::text_bytes` or with a zero byte.
  [[nodiscard]] bool set_number(std::string_view variable, std::int32_t value);
  [[nodiscard]] bool set_flag(std::string_view variable, bool value);
  [[nodiscard]] bool set_text(std::string_view variable, std::string_view value);

  /// The label of the section that is playing.
  [[nodiscard]] std::string_view section();

 protected:
  template <Capacity Room>
  RunnerBase(const Story& story, State<Room>& state, detail::Workspace<Room>& workspace)
      : story_{story},
        room_{Room},
        state_{state},
        history_{workspace.ring, state.stamp},
        memory_{story_.tables(), state_, history_, workspace.slots},
        cursors_{workspace.cursors},
        texts_{workspace.texts},
        offered_{workspace.offered},
        line_{workspace.line} {}
  ~RunnerBase() = default;

 private:
  /// What the last call left the game looking at.
  enum class Showing : std::uint8_t { nothing, line, menu, pause };

  // resume.cpp
  bool ready();
  Resumed take_up_state();
  Match find_places();
  void fall_back();
  void dress_scene();
  void settle();
  bool repeat_scene(Event& event);

  // play.cpp
  void run(Event& event);
  bool step(const detail::Statement& statement, Event& event);
  bool run_effect(const detail::Statement& statement, Event& event);
  bool leave_section(bool may_return, Event& event);
  bool stop(Fault fault, Event& event);
  bool test(std::uint32_t code, std::int32_t& value);
  void go_to(std::uint32_t section);
  void enter(std::uint32_t section, detail::Caution caution = detail::Caution::none);
  void mark(std::uint32_t statement, detail::Phase phase);
  [[nodiscard]] detail::Place& place() const { return state_.places.at<detail::Place>(depth_); }
  [[nodiscard]] detail::Cursor& cursor() const { return cursors_[depth_]; }

  // present.cpp
  void show_line(const detail::Statement& statement, Event& event);
  bool show_menu(const detail::Statement& statement, Event& event);
  void show_command(const detail::Statement& statement, Event& event);
  void show_scene(std::uint32_t symbol, Event& event) const;
  std::string_view fill_in(std::string_view pattern);

  Story story_;
  Capacity room_;
  detail::StateView state_;
  detail::History history_;
  detail::Memory memory_;
  detail::LineSet read_;
  std::span<detail::Cursor> cursors_;
  std::span<std::string_view> texts_;
  std::span<std::uint32_t> offered_;
  std::span<char> line_;

  std::uint32_t depth_ = 0;
  std::uint32_t line_used_ = 0;
  std::uint32_t offered_count_ = 0;
  std::uint32_t random_after_menu_ = 0;
  std::uint32_t scenes_left_ = 0;
  Showing showing_ = Showing::nothing;
  Fault fault_ = Fault::none;
  bool resumed_ = false;
  bool bound_ = false;
  bool repeat_cleared_scenes_ = false;
  /// False from resuming until the player moves on. The state keeps its saved position for so long, which
  /// a build with a newer script may know better than this one.
  bool settled_ = false;
  bool fell_back_ = false;
};

/// Plays a story on a state, which must outlive it. It uses no heap, and does no work until it is called.
template <Capacity Room = Capacity{}>
class Runner : private detail::Workspace<Room>, public RunnerBase {
 public:
  Runner(const Story& story, State<Room>& state) : RunnerBase{story, state, *this} {}
};

}  // namespace memcard::story
