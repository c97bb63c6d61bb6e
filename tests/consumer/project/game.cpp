#include <memcard/save.hpp>
#include <memcard/scores.hpp>

struct Entry {
  char name[4];
  uint32_t score;
};

struct Progress {
  uint8_t volume = 7;
  char initials[4] = "AAA";
  memcard::HighScores<Entry, 6> best{};
};

memcard::Save<Progress> save{"star-catcher"};

int main() {
  save.load();
  save.data.best.add(save.data.initials, 4200);
  return save.store() && save.load() && save.data.best.best().score == 4200 ? 0 : 1;
}
