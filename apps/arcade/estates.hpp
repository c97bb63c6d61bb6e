#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "memcard/game.hpp"

/// A property-trading board game for two to four players at one screen. These are its rules, which need no
/// screen and run in firmware too.
namespace arcade {

struct Square {
  enum class Sort : std::uint8_t { start, street, tax, park, luck };

  std::string_view name;
  Sort sort = Sort::street;
  /// Whoever owns both streets of a district doubles their rent.
  int district = 0;
  int price = 0;
};

inline constexpr std::array<Square, 20> squares{{
    {"START", Square::Sort::start},
    {"Wharf", Square::Sort::street, 0, 60},
    {"Docks", Square::Sort::street, 0, 70},
    {"Mill", Square::Sort::street, 1, 90},
    {"Forge", Square::Sort::street, 1, 100},
    {"Market", Square::Sort::street, 2, 120},
    {"LUCK", Square::Sort::luck},
    {"Bazaar", Square::Sort::street, 2, 130},
    {"Chapel", Square::Sort::street, 3, 150},
    {"Abbey", Square::Sort::street, 3, 160},
    {"PARK", Square::Sort::park},
    {"Grove", Square::Sort::street, 4, 180},
    {"Orchard", Square::Sort::street, 4, 190},
    {"Canal", Square::Sort::street, 5, 210},
    {"Bridge", Square::Sort::street, 5, 220},
    {"Opera", Square::Sort::street, 6, 250},
    {"TAX", Square::Sort::tax},
    {"Museum", Square::Sort::street, 6, 260},
    {"Tower", Square::Sort::street, 7, 300},
    {"Palace", Square::Sort::street, 7, 340},
}};

struct Player {
  std::int32_t cash = 800;
  std::uint8_t square = 0;
  bool bankrupt = false;
};

/// All that is saved. The dice are in it, so a restart rolls the same.
struct Board {
  enum class Phase : std::uint8_t { setup, roll, offer, won };
  enum class News : std::uint8_t { none, rested, bought, declined, too_poor, rent, tax, luck, bankrupt };

  static constexpr std::uint8_t bank = 0xFF;

  Phase phase = Phase::setup;
  std::uint8_t player_count = 2;
  std::uint8_t turn = 0;
  std::uint32_t round = 1;
  std::uint32_t random = 1;
  std::array<std::uint8_t, 2> dice{};
  std::array<Player, 4> players{};
  std::array<std::uint8_t, squares.size()> owners = [] {
    std::array<std::uint8_t, squares.size()> all{};
    all.fill(bank);
    return all;
  }();
  /// What the last turn brought, to whom, and for how much.
  News news = News::none;
  std::uint8_t news_of = 0;
  std::int32_t amount = 0;

  /// Rents and the tax rise every five rounds, so that each game ends.
  [[nodiscard]] int inflation() const { return 1 + static_cast<int>(round / 5); }
  [[nodiscard]] int rent(std::size_t square) const;
  /// Cash, and the price of each street.
  [[nodiscard]] int worth(std::size_t player) const;
};

/// Button 0 starts, rolls and buys; button 1 declines; the d-pad sets the number of players.
class Estates : public memcard::TypedGame<Board> {
 public:
  static constexpr int salary = 100;

  /// `seed` is for a new game's dice.
  explicit Estates(std::uint32_t seed) : seed_{seed} {}

  [[nodiscard]] std::string_view id() const override { return "estates"; }
  void start(bool resumed) override;
  void update(const memcard::Input& input) override;

 private:
  bool load() override;

  int draw_number(int count);
  void roll();
  void land();
  void decide(bool buy);
  void pay(Board::News news, int amount, std::uint8_t creditor);
  void end_turn(Board::News news, int amount = 0);
  Player& player() { return state.players[state.turn]; }

  std::uint32_t seed_;
};

}  // namespace arcade
