#pragma once

#include <string>

#include "memcard/codec.hpp"
#include "support/machine.hpp"

namespace memcard::testing {

struct Game {
  int turn = 0;
  std::string notes;

  friend bool operator==(const Game&, const Game&) = default;
};

/// Grows, shrinks and spans blocks as the turns go by.
inline Game game_at(int turn) {
  Game game{turn, {}};
  const std::size_t size = turn % 11 == 7 ? 9000 : 40 + turn % 5;
  for (std::size_t i = 0; i < size; ++i) game.notes += static_cast<char>('a' + (i * i + turn / 3) % 26);
  return game;
}

struct Seen {
  Status status;
  int turn;

  friend bool operator==(const Seen&, const Seen&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Seen& seen) {
    return out << seen.status << " at turn " << seen.turn;
  }
};

/// What a new run loads. It fails the test if that is not one whole state.
inline Seen look(Card& card) {
  Save<Game> save{card, "game"};
  const Result loaded = save.load();
  EXPECT_TRUE(save.data == (loaded ? game_at(save.data.turn) : Game{})) << loaded.message();
  return {loaded.status, save.data.turn};
}

inline Seen look(Machine& machine) { return look(*machine.card); }

inline Result store_turn(Save<Game>& save, int turn) {
  save.data = game_at(turn);
  return save.store();
}

/// Loads, and stores each turn from `first` to `last`.
inline void play(Machine& machine, int first, int last) {
  Save<Game> save{*machine.card, "game"};
  save.load();
  for (int turn = first; turn <= last; ++turn) ASSERT_TRUE(gave(store_turn(save, turn), Status::stored));
}

inline int turn_in(Machine& machine, const Copy& copy) {
  HeapBuffer record;
  Game game;
  return machine.card->read(copy, record) && decode(record, game) ? game.turn : -1;
}

inline std::vector<int> turns_kept(Machine& machine, Copy::Sort sort) {
  std::vector<int> turns;
  for (const Copy& copy : machine.copies(sort)) turns.push_back(turn_in(machine, copy));
  return turns;
}

inline bool has_temporary_files(const Machine& machine) {
  for (const std::string& path : machine.files.paths()) {
    if (path.ends_with(".tmp")) return true;
  }
  return false;
}

class FolderTest : public ::testing::Test {
 protected:
  HookLog hook;
  Machine machine;
};

}  // namespace memcard::testing
