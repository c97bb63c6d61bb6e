#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "memcard/save.hpp"

/// The saved struct of each release. A real game has only its latest.
namespace rpg {

struct Summary {
  std::string place;
  std::uint32_t level = 0;
};

namespace release_1 {

constexpr std::uint32_t version = 1;

enum class Item { sword, potion };

struct Game {
  std::string place = "Orne";
  std::uint8_t level = 1;
  std::uint16_t gold = 0;
  std::vector<Item> bag{Item::sword};
  std::bitset<8> unlocks;

  [[nodiscard]] Summary summary() const { return {place, level}; }
  void earn(std::uint16_t amount) { gold = static_cast<std::uint16_t>(gold + amount); }
  [[nodiscard]] std::string purse() const { return std::to_string(gold) + " gold"; }
};

}  // namespace release_1

/// Adds an enumerator in front, adds a field, widens a number and renames it. Only the rename needs a line.
namespace release_2 {

constexpr std::uint32_t version = 1;

enum class Item { lantern, sword, potion };

struct Game {
  std::string place = "Orne";
  std::uint16_t level = 1;
  std::uint32_t coins = 0;
  std::vector<Item> bag{Item::sword};
  std::bitset<8> unlocks;
  std::string title = "Traveller";

  [[nodiscard]] Summary summary() const { return {place, level}; }
  void earn(std::uint16_t amount) { coins += amount; }
  [[nodiscard]] std::string purse() const { return std::to_string(coins) + " gold"; }
};

constexpr auto memcard_notes(memcard::Type<Game> /*type*/) { return memcard::renamed("gold", "coins"); }

}  // namespace release_2

/// Counts money in copper, which changes what the number means, and drops the title.
namespace release_3 {

constexpr std::uint32_t version = 2;

using release_2::Item;

struct Game {
  std::string place = "Orne";
  std::uint16_t level = 1;
  std::uint64_t coins = 0;
  std::vector<Item> bag{Item::sword};
  std::bitset<8> unlocks;

  [[nodiscard]] Summary summary() const { return {place, level}; }
  void earn(std::uint16_t amount) { coins += std::uint64_t{amount} * 100; }
  [[nodiscard]] std::string purse() const { return std::to_string(coins / 100) + " gold"; }
};

constexpr auto memcard_notes(memcard::Type<Game> /*type*/) {
  return memcard::renamed("gold", "coins") + memcard::removed("title") +
         memcard::upgrade_from(1, [](const memcard::Value& /*old*/, Game& now) { now.coins *= 100; });
}

}  // namespace release_3
}  // namespace rpg
