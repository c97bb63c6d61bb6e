// Slots, the profile, a part and the autosaver, with no heap, across a reboot.
#include <bitset>

#include "firmware/rig/rig.hpp"
#include "memcard/autosaver.hpp"
#include "memcard/parts.hpp"
#include "memcard/profile.hpp"

namespace {

using namespace std::chrono_literals;
using memcard::rig::check;

struct Game {
  std::uint8_t level = 1;
  std::bitset<8> unlocks;

  [[nodiscard]] std::uint8_t summary() const { return level; }
};

struct Lifetime {
  std::bitset<8> unlocks;
};

struct Fishing {
  std::uint8_t fish = 0;
};

memcard::Slots<Game, 64> slots{"rpg"};
memcard::Profile<Lifetime> profile{slots};
memcard::Part<Fishing> fishing{slots, "fishing"};

void first_boot() {
  memcard::Autosaver autosaver{slots, 10s};
  slots.new_game("1");
  slots.data.unlocks = 4;
  fishing.data.fish = 3;
  check(slots.store(), "store");
  for (slots.data.level = 2; slots.data.level <= 6; ++slots.data.level) {
    check(autosaver.due(10s) && slots.autosave() && !autosaver.due(10s), "autosave");
  }
}

}  // namespace

int main() {
  if (!std::exchange(memcard::rig::notes<bool>(), true)) {
    first_boot();
    memcard::rig::reboot();
  }
  unsigned levels = 0;
  check(slots.list([&](const auto& slot) { levels |= 1U << slot.summary; }), "list");
  check(levels == 0b1110010, "the slot and the last three autosaves");
  check(profile.load() && profile.data.unlocks == 4, "unlocks");
  check(slots.load_newest() && slots.data.level == 6 && fishing.data.fish == 3, "continue");
  return 0;
}
