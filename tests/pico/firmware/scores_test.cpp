// A game that stores scores, loses power in the middle of a write, reboots and finds them, many times over.
// Then a newer build of it, with another struct, loads what it left.
#include <algorithm>
#include <cstring>

#include "firmware/rig/rig.hpp"
#include "memcard/pico.hpp"
#include "memcard/save.hpp"
#include "memcard/scores.hpp"

using memcard::Status;
using memcard::rig::check;
namespace rig = memcard::rig;

namespace {

struct Entry {
  char name[4];
  std::uint32_t score;
};

struct Progress {
  std::uint16_t rounds = 0;
  memcard::HighScores<Entry, 6> best{};
  /// Large enough for the ring to turn.
  std::uint8_t replay[1500]{};
};

struct NewProgress {
  std::uint8_t volume = 7;
  memcard::HighScores<Entry, 10> best{};
  std::uint32_t rounds = 0;
};

constexpr auto memcard_notes(memcard::Type<NewProgress> /*type*/) { return memcard::removed("replay"); }

memcard::Save<Progress> save{"star-catcher"};
memcard::Save<NewProgress> new_save{"star-catcher"};
Progress expected;

struct Notes {
  std::uint32_t boots;
  /// Rounds that were reported as stored.
  std::uint32_t stored;
};

constexpr std::uint32_t rounds_to_play = 50;

void play_round(Progress& progress) {
  const std::uint32_t round = ++progress.rounds;
  progress.best.add(round % 2 == 0 ? "ZED" : "AL", round * 7919 % 1000);
  std::memset(progress.replay, static_cast<int>(round), sizeof progress.replay);
}

template <class Table>
bool has_expected_scores(const Table& table) {
  return std::ranges::equal(table.filled(), expected.best.filled(), [](const Entry& a, const Entry& b) {
    return a.score == b.score && std::strcmp(a.name, b.name) == 0;
  });
}

void check_save(const Notes& notes) {
  const Status status = save.load().status;
  check(status == Status::loaded || (status == Status::empty && notes.stored == 0), "the save loads");
  check(save.data.rounds == notes.stored || save.data.rounds == notes.stored + 1,
        "it is the old one or the new");
  while (expected.rounds != save.data.rounds) play_round(expected);
  check(has_expected_scores(save.data.best) && std::ranges::equal(save.data.replay, expected.replay),
        "it is whole");
}

}  // namespace

int main() {
  auto& notes = rig::notes<Notes>();
  check_save(notes);
  notes.stored = save.data.rounds;

  if (notes.stored < rounds_to_play) {
    rig::cut_power_after(++notes.boots * 7 % 38);
    for (;;) {
      while (notes.boots % 2 == 0 && memcard::pico_card().maintain()) {
      }
      play_round(save.data);
      check(save.store().durable(), "a store");
      notes.stored = save.data.rounds;
    }
  }

  static Status migration = Status::empty;
  const std::uint32_t stack = rig::stack_used_by([] { migration = new_save.load().status; });
  check(migration == Status::migrated && new_save.data.rounds == notes.stored && new_save.data.volume == 7 &&
            has_expected_scores(new_save.data.best),
        "a newer build migrates the save");
  check(new_save.store().durable() && save.store().status == Status::conflict,
        "it stores, and the old one may not");
  check(stack <= 1792, "migrating fits in the SDK's default stack of 2 KB");
  rig::print(notes.stored);
  rig::print(" rounds survived ");
  rig::print(notes.boots);
  rig::print(" power cuts. Migrating took ");
  rig::print(stack);
  rig::print(" bytes of stack.\n");
}
