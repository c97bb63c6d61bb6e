// A reaction game on the serial console, whose best times outlive the power.
#include <pico/stdlib.h>

#include <cstdint>
#include <cstdio>

#include "memcard/pico.hpp"
#include "memcard/save.hpp"
#include "memcard/scores.hpp"

struct Entry {
  char name[4];
  std::uint32_t score;
};

struct Progress {
  std::uint32_t rounds = 0;
  memcard::HighScores<Entry, 5> best{};
};

memcard::Save<Progress> save{"reaction"};

namespace {

std::uint32_t play_round() {
  std::puts("Press a key when you see GO.");
  sleep_ms(1000 + time_us_32() % 2000);
  while (getchar_timeout_us(0) >= 0) {
  }
  std::puts("GO");
  const std::uint32_t start = time_us_32();
  getchar_timeout_us(1'000'000);
  const std::uint32_t milliseconds = (time_us_32() - start) / 1000;
  return milliseconds < 1000 ? 1000 - milliseconds : 0;
}

}  // namespace

int main() {
  stdio_init_all();
  std::printf("load: %s\n", save.load().message().c_str());
  for (;;) {
    // Erasing freezes the chip for 45 ms, so it is done here, where nobody is playing.
    while (memcard::pico_card().maintain()) {
    }
    save.data.best.add("YOU", play_round());
    ++save.data.rounds;
    std::printf("round %u: %s\n", static_cast<unsigned>(save.data.rounds), save.store().message().c_str());
    for (const Entry& entry : save.data.best.filled())
      std::printf("%s %u\n", entry.name, static_cast<unsigned>(entry.score));
    std::puts("Press a key for another round.");
    std::getchar();
  }
}
