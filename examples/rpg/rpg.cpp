// A small RPG with three slots, autosaves, a profile and a fishing mod. It reads one command a line.
#include <iostream>
#include <optional>
#include <sstream>

#include "memcard/autosaver.hpp"
#include "memcard/background.hpp"
#include "memcard/branches.hpp"
#include "memcard/parts.hpp"
#include "memcard/profile.hpp"
#include "releases.hpp"

namespace {

using namespace std::chrono_literals;
using rpg::RELEASE::Game;
using rpg::RELEASE::Item;

struct Lifetime {
  std::bitset<8> unlocks;
  memcard::PlayCounts<2> fights;
};

struct Fishing {
  std::uint32_t fish = 0;
};

constexpr std::size_t veteran = 0;

memcard::Message printable(std::string_view text) {
  memcard::Message safe;
  safe.append_printable(text);
  return safe;
}

class Rpg {
 public:
  explicit Rpg(bool with_mod) {
    if (with_mod) fishing_.emplace(slots_, "fishing");
    profile_.load();
    profile_.store_on_quit();
  }

  void obey(const std::string& command, const std::string& slot) {
    const bool numbered = slot == "1" || slot == "2" || slot == "3";
    if (command == "list") return list();
    if (command == "status") return show();
    if (command == "continue") return after_load(slots_.load_newest());
    if (command == "load" && numbered) return after_load(slots_.load(slot));
    if (command == "new" && numbered) return slots_.new_game(slot);
    if (command == "save" && numbered) return tell(slots_.store(slot));
    if (command == "overwrite" && numbered) return tell(slots_.overwrite(slot));
    if (command == "fight") return fight();
    if (command == "fish" && fishing_) return pass_time(++fishing_->data.fish * 1min);
    std::cout << "Commands: list, status, continue, fight, fish (with --mod), and new, load, save or "
                 "overwrite 1-3\n";
  }

 private:
  static void tell(const memcard::Result& result) { std::cout << name(result.status) << '\n'; }

  void after_load(const memcard::Result& result) {
    tell(result);
    if (result && !memcard::branches(slots_).empty()) tell(memcard::longer_played_wins(slots_));
  }

  void list() {
    for (const auto& slot : slots_.list()) {
      std::cout << (slot.kind == memcard::SlotKind::manual ? printable(slot.name) : printable("autosave"))
                << ": " << printable(slot.summary.place) << ", level " << slot.summary.level << ", "
                << slot.play_time / 1min << " min (" << name(slot.status) << ")\n";
    }
  }

  void show() const {
    const Game& game = slots_.data;
    std::cout << "level " << +game.level << ", " << game.purse() << ", "
              << std::ranges::count(game.bag, Item::potion) << " potions";
    if (fishing_) std::cout << ", " << fishing_->data.fish << " fish";
    std::cout << "; " << profile_.data.fights.count(0) << " fights ever"
              << (profile_.data.unlocks[veteran] ? ", veteran" : "") << '\n';
  }

  void fight() {
    Game& game = slots_.data;
    ++game.level;
    game.earn(10);
    game.bag.push_back(Item::potion);
    if (game.level >= 3) game.unlocks.set(veteran);
    profile_.data.fights.record(0);
    pass_time(4min);
  }

  void pass_time(std::chrono::milliseconds time) {
    slots_.play_time += time;
    if (autosaver_.due(time)) memcard::autosave_in_background(slots_);
  }

  memcard::Slots<Game> slots_{"rpg", {.version = rpg::RELEASE::version}};
  memcard::Profile<Lifetime> profile_{slots_};
  memcard::Autosaver autosaver_{slots_, 5min};
  std::optional<memcard::Part<Fishing>> fishing_;
};

}  // namespace

int main(int count, char** arguments) {
  Rpg rpg{count > 1 && std::string_view{arguments[1]} == "--mod"};
  for (std::string line; std::getline(std::cin, line);) {
    std::string command;
    std::string slot;
    std::istringstream{line} >> command >> slot;
    rpg.obey(command, slot);
  }
}
