// The card with a Save, its migration and a table of scores.
#include <new>

#include "memcard/flash_card.hpp"
#include "memcard/save.hpp"
#include "memcard/scores.hpp"

struct Entry {
  char name[4];
  std::uint32_t score;
};

struct Progress {
  std::uint8_t volume = 7;
  char initials[4] = "AAA";
  memcard::HighScores<Entry, 6> best{};
};

extern "C" void use(memcard::Flash& flash, void* card_room, void* save_room, std::uint32_t score) {
  auto* const card = new (card_room) memcard::FlashCard{flash};
  auto* const save = new (save_room) memcard::Save<Progress>{*card, "star-catcher"};
  save->load();
  save->data.best.add(save->data.initials, score);
  save->store();
  card->maintain();
}
