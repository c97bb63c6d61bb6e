#pragma once

#include <cstdint>
#include <cstring>

#include "memcard/save.hpp"
#include "memcard/scores.hpp"

/// A game's save and score code that keeps to chili's interface. Only the includes above and the word
/// `memcard` would differ there.
namespace catcher {

struct Row {
  char name[4];
  uint32_t score;
};

struct Kept {
  uint8_t pace = 1;
  uint8_t tunes = 1;
  uint8_t effects = 1;
  char initials[4] = "AAA";
  memcard::HighScores<Row, 5> table{};
};

struct Laps {
  memcard::HighScores<Row, 2, memcard::Order::lower_first> fastest{};
};

inline memcard::Save<Kept> save(0x48435443, 1);
inline memcard::Save<Laps> laps(0x48435443, 1, 1);

inline bool boot() {
  laps.load();
  bool returning = save.load();
  save.store_on_quit();
  return returning;
}

inline int finish_round(const char* initials, uint32_t points) {
  int place = save.data.table.rank(points);
  if (place < 0) return place;
  Row row{};
  memcpy(row.name, initials, 3);
  row.score = points;
  save.data.table.insert(place, row);
  memcpy(save.data.initials, row.name, sizeof row.name);
  save.store();
  return place;
}

inline int finish_lap(uint32_t milliseconds) {
  int place = laps.data.fastest.add({"CAR", milliseconds});
  laps.store();
  return place;
}

inline uint32_t record() { return save.data.table.best().score; }

inline uint32_t total() {
  uint32_t sum = 0;
  for (int i = 0; i < decltype(save.data.table)::size; i++) sum += save.data.table[i].score;
  return sum;
}

inline void factory_reset() { save.reset(); }

}  // namespace catcher
