// Star Catcher: guess where the star fell. Shows a save, a score table and a launch record.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>

#include "memcard/folder_card.hpp"
#include "memcard/launch_record.hpp"
#include "memcard/save.hpp"
#include "memcard/scores.hpp"

namespace {

struct Entry {
  char name[4];
  std::uint32_t score;
};

struct Progress {
  char initials[4] = "YOU";
  memcard::HighScores<Entry, 6> best{};
  memcard::LaunchRecord launches;
};

memcard::Save<Progress> save{"star-catcher"};

/// False at the end of the input.
bool ask(const std::string& question, std::string& answer) {
  std::cout << question << std::flush;
  return static_cast<bool>(std::getline(std::cin, answer));
}

void show_scores(int marked) {
  std::puts("\n   HIGH SCORES");
  for (int place = 0; place < save.data.best.count(); ++place) {
    const Entry& row = save.data.best[place];
    memcard::Text<3> name;
    name.append_printable({row.name, 3});
    std::printf("%2d. %s %6u%s\n", place + 1, name.c_str(), unsigned{row.score},
                place == marked ? "  <- new" : "");
  }
  if (save.data.best.count() == 0) std::puts("   (none yet)");
  std::puts("");
}

/// 0 when the player leaves.
std::uint32_t play_round(bool by_itself) {
  std::random_device random;
  const int star = std::uniform_int_distribution{1, 100}(random);
  std::puts("A star fell somewhere from 1 to 100. The fewer guesses, the more points.");
  for (int guesses = 1, low = 1, high = 100;; ++guesses) {
    std::string answer = std::to_string((low + high) / 2);
    if (by_itself) std::printf("Where? %s\n", answer.c_str());
    if (!by_itself && !ask("Where? ", answer)) return 0;
    const long guess = std::strtol(answer.c_str(), nullptr, 10);
    if (guess == star) return static_cast<std::uint32_t>(10'000 / guesses + star);
    std::puts(guess < star ? "  Higher." : "  Lower.");
    if (by_itself && guess < star) low = static_cast<int>(guess) + 1;
    if (by_itself && guess > star) high = static_cast<int>(guess) - 1;
  }
}

bool record(std::uint32_t score, bool by_itself) {
  std::printf("Caught it! %u points.\n", unsigned{score});
  std::string name;
  if (!by_itself && save.data.best.qualifies(score)) ask("Your initials (Enter keeps the last): ", name);
  const int place =
      name.empty() ? save.data.best.add(save.data.initials, score) : save.data.best.add(name, score);
  if (place >= 0) {
    std::copy_n(save.data.best[place].name, 4, save.data.initials);
    save.data.launches.count_score();
  }
  show_scores(place);
  return save.store();
}

}  // namespace

int main(int count, char** arguments) {
  const bool by_itself = count > 1 && std::string_view{arguments[1]} == "--by-itself";
  const memcard::Result loaded = save.load();
  save.data.launches.begin();
  bool stored = save.store();

  std::printf("STAR CATCHER\nSave file:    %s\nLoad status:  %s\nLaunch count: %u%s\n",
              memcard::default_folder_card().path(save.key()).c_str(), loaded.message().c_str(),
              unsigned{save.data.launches.launch_count},
              save.data.launches.previous_was_clean ? "" : " (the last run was cut short)");
  show_scores(-1);
  for (std::string again = "y"; again.starts_with('y') || again.starts_with('Y');) {
    const std::uint32_t score = play_round(by_itself);
    if (score != 0) stored = record(score, by_itself);
    if (score == 0 || by_itself || !ask("Again? [y/N] ", again)) break;
  }
  save.data.launches.end();
  return save.store() && stored ? 0 : 1;
}
