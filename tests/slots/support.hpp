#pragma once

#include <bitset>
#include <chrono>
#include <string>

#include "memcard/slots.hpp"
#include "support/machine.hpp"

namespace memcard::testing {

using namespace std::chrono_literals;

struct Whereabouts {
  char place[12];
  int level;
};

struct Quest {
  int level = 1;
  std::bitset<8> unlocks;
  std::array<std::uint8_t, 300> map{};

  [[nodiscard]] Whereabouts summary() const { return {"Orne", level}; }
};

template <class AnySlots>
std::string listing(AnySlots& slots) {
  std::string text;
  for (const auto& slot : slots.list()) {
    const bool manual = slot.kind == SlotKind::manual;
    text += manual ? std::string{slot.name} : (slot.kind == SlotKind::quick ? "quick" : "auto");
    text += "=" +
            (slot.status == Status::loaded ? std::to_string(slot.summary.level)
                                           : std::string{name(slot.status)}) +
            " ";
  }
  return text;
}

inline void store_level(Slots<Quest>& slots, std::string_view slot, int level) {
  slots.data.level = level;
  ASSERT_TRUE(gave(slots.store(slot), Status::stored));
}

}  // namespace memcard::testing
