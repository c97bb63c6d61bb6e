#include <fcntl.h>
#include <getopt.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <system_error>

#include "arcade/window.hpp"
#include "memcard/file_flash.hpp"
#include "memcard/folder_card.hpp"

namespace {

namespace fs = std::filesystem;

constexpr const char* usage = R"(Usage: memcard-arcade [--flash IMAGE] [--games FOLDER]

  --flash IMAGE   save on a 64 KB flash image, which is made if it is missing, and show its wear
  --games FOLDER  run the .lua games in this folder, in place of the three examples

Without --flash, saves go in $MEMCARD_DIR, or else in your folder for application data.
Keys: arrows or WASD; Enter or Space; X or Backspace; Esc to go back. A gamepad and a mouse work too.
)";

/// Makes sure that the file is ours to write, and holds it until the process ends.
void claim_image(const fs::path& image) {
  const int file = open(image.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) throw std::system_error{errno, std::generic_category(), image.string()};
  if (flock(file, LOCK_EX | LOCK_NB) != 0)
    throw std::runtime_error{image.string() + " is in use by another arcade"};

  std::vector<memcard::FlashRegion> regions;
  const memcard::FlashRegion whole{0, arcade::flash_geometry};
  if (memcard::find_flash_regions(image, regions) && regions.front() == whole) return;
  std::ifstream bytes{image, std::ios::binary};
  if (!std::all_of(std::istreambuf_iterator{bytes}, {}, [](char byte) { return byte == '\xFF'; }))
    throw std::runtime_error{image.string() +
                             " is neither blank nor a 64 KB flash card, so it is left alone"};
}

void play(const arcade::Storage& storage, const fs::path& games) {
  arcade::Window window;
  arcade::Canvas canvas;
  arcade::Arcade arcade{canvas, storage, games};
  window.run(arcade, canvas);
}

void play_on_flash(const fs::path& image, const fs::path& games) {
  claim_image(image);
  memcard::FileFlash flash{image, {0, arcade::flash_geometry}, memcard::FileFlash::Mode::create};
  if (!flash.is_open()) throw std::runtime_error{"cannot write " + image.string()};
  memcard::FlashCard card{flash};
  play({card, &card, "The flash image " + fs::absolute(image).string()}, games);
}

}  // namespace

int main(int count, char** arguments) {
  static constexpr option options[] = {{"flash", required_argument, nullptr, 'f'},
                                       {"games", required_argument, nullptr, 'g'},
                                       {"help", no_argument, nullptr, 'h'},
                                       {}};
  const char* image = nullptr;
  const char* games = ARCADE_GAMES;
  int letter = 0;
  while ((letter = getopt_long(count, arguments, "h", options, nullptr)) == 'f' || letter == 'g')
    (letter == 'f' ? image : games) = optarg;
  if (letter != -1 || optind != count) {
    std::fputs(usage, letter == 'h' ? stdout : stderr);
    return letter == 'h' ? 0 : 2;
  }
  try {
    if (image != nullptr) {
      play_on_flash(image, games);
    } else {
      memcard::FolderCard card;
      play({card, nullptr, card.path(arcade::cabinet_key)}, games);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "memcard-arcade: %s\n", error.what());
    return 1;
  }
}
