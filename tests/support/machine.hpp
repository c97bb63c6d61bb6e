#pragma once

#include <optional>
#include <string>
#include <vector>

#include "memcard/folder_card.hpp"
#include "memcard/simulated_files.hpp"
#include "support/common.hpp"

namespace memcard::testing {

/// One computer with a simulated disk, on which the game is called "game".
struct Machine {
  static constexpr const char* file = "/data/game/saves/main.sav";
  static constexpr const char* mirror = "/data/game/local/main/copy.sav";

  explicit Machine(std::uint64_t seed = 1) : files{seed} { start(); }

  /// A new run of the game. Saves of the old run must be gone.
  void start() { card.emplace("/data", FolderOptions{.files = &files}); }
  /// Ends the run without letting it finish anything.
  void kill(bool power_too = false) {
    files.stop_after(0);
    card.reset();
    power_too ? files.cut_power() : files.restart();
    start();
  }

  [[nodiscard]] ByteVector get(const std::string& path = file) const { return files.get(path).value(); }
  void put(const ByteVector& bytes, const std::string& path = file) { files.put(path, bytes); }

  std::vector<Copy> copies(Copy::Sort sort) {
    std::vector<Copy> found = card->history({"game"});
    std::erase_if(found, [&](const Copy& copy) { return copy.sort != sort; });
    return found;
  }

  SimulatedFiles files;
  std::optional<FolderCard> card;
};

}  // namespace memcard::testing
