#include <random>
#include <string>

#include "arcade/estates.hpp"
#include "arcade/games.hpp"

namespace arcade {
namespace {

using memcard::Input;
using Phase = Board::Phase;

constexpr std::string_view player_names[] = {"Rose", "Sky", "Fern", "Amber"};
constexpr Rgb player_colours[] = {{255, 110, 130}, {96, 184, 255}, colours::mint, colours::gold};
constexpr Box middle{79, 81, 322, 142};

std::string money(int amount) { return "$" + std::to_string(amount); }

/// The squares run clockwise round a grid of 7 by 5.
Box box_of(std::size_t square) {
  const auto n = static_cast<int>(square);
  const Point cell = n <= 6    ? Point{n, 0}
                     : n <= 10 ? Point{6, n - 6}
                     : n <= 16 ? Point{16 - n, 4}
                               : Point{0, 20 - n};
  return {10 + 66 * cell.x, 28 + 50 * cell.y, 64, 48};
}

class EstatesView final : public Estates, public OnCanvas {
 public:
  explicit EstatesView(Canvas& target) : Estates{std::random_device{}()}, OnCanvas{target} {}

  [[nodiscard]] std::array<std::string_view, 2> buttons() const override {
    if (state.phase == Phase::offer) return {"Buy", "Pass"};
    return {state.phase == Phase::setup ? "Start" : state.phase == Phase::roll ? "Roll" : "Again", ""};
  }

  void update(const Input& input) override {
    if (input.type != Input::Type::touch_down) return Estates::update(input);
    if (state.phase == Phase::setup) {
      const bool left = input.x < middle.middle();
      Estates::update({Input::Type::gesture, left ? memcard::Direction::left : memcard::Direction::right});
    } else if (state.phase == Phase::roll) {
      Estates::update({Input::Type::button_0});
    }
  }

  void draw() override {
    for (std::size_t square = 0; square < squares.size(); ++square) draw_square(square);
    if (state.phase == Phase::setup) return draw_setup();
    for (std::size_t player = 0; player < state.player_count; ++player) draw_player(player);
    for (std::size_t die = 0; die < 2; ++die)
      draw_die({318 + 42 * static_cast<int>(die), 106, 34, 34}, state.dice[die]);
    canvas.text({394, 90}, "Round " + std::to_string(state.round), colours::dim, 1, Align::right);
    canvas.paragraph({88, 168, 306, 24}, news(), colours::text);
    canvas.text({88, 206}, prompt(), player_colours[state.turn]);
  }

 private:
  void draw_square(std::size_t index) {
    const Square& square = squares[index];
    const Box box = box_of(index);
    const std::uint8_t owner = state.owners[index];
    const bool street = square.sort == Square::Sort::street;
    if (owner != Board::bank) canvas.rounded(box, player_colours[owner]);
    canvas.rounded(box.inset(owner != Board::bank ? 1 : 0), street ? colours::panel : colours::raised);
    canvas.text({box.middle(), box.y + 12}, square.name, street ? colours::text : colours::gold, 1,
                Align::centre);
    if (!street) return;
    canvas.fill({box.x + 3, box.y + 3, box.width - 6, 5},
                memcard::hsv_to_rgb(20 + 45 * square.district, 150, 220));
    canvas.text({box.middle(), box.y + 23}, money(owner == Board::bank ? square.price : state.rent(index)),
                owner == Board::bank ? colours::dim : player_colours[owner], 1, Align::centre);
  }

  void draw_player(std::size_t index) {
    const Player& player = state.players[index];
    const int row = 90 + 18 * static_cast<int>(index);
    const Rgb colour = player.bankrupt ? colours::dim : player_colours[index];
    if (index == state.turn) canvas.rounded({84, row - 4, 200, 16}, colours::raised);
    canvas.disc({94, row + 3}, 4, colour);
    canvas.text({106, row}, player_names[index], colour);
    canvas.text({278, row}, player.bankrupt ? "bankrupt" : money(player.cash), colours::text, 1,
                Align::right);
    const Box box = box_of(player.square);
    if (!player.bankrupt) canvas.disc({box.x + 12 + 13 * static_cast<int>(index), box.y + 39}, 5, colour);
  }

  void draw_die(Box box, std::size_t face) {
    static constexpr unsigned pips[] = {0, 0020, 0104, 0124, 0505, 0525, 0555};
    canvas.rounded(box, colours::text);
    for (int pip = 0; pip < 9; ++pip) {
      if ((pips[face] >> pip & 1U) != 0)
        canvas.rounded({box.x + 5 + 9 * (pip % 3), box.y + 5 + 9 * (pip / 3), 6, 6}, colours::night);
    }
  }

  void draw_setup() {
    canvas.text({middle.middle(), 99}, "ESTATES", colours::gold, 3, Align::centre);
    const std::string count = std::string{arrow_left} + " " + std::to_string(state.player_count) +
                              " players " + std::string{arrow_right};
    canvas.text({middle.middle(), 146}, count, colours::text, 2, Align::centre);
    for (int player = 0; player < state.player_count; ++player)
      canvas.disc({middle.middle() + 14 * (2 * player + 1 - state.player_count), 190}, 8,
                  player_colours[player]);
  }

  [[nodiscard]] std::string news() const {
    const std::string who{player_names[state.news_of]};
    const std::string where{squares[state.players[state.news_of].square].name};
    switch (state.news) {
      case Board::News::rested: return who + " rests at " + where + ".";
      case Board::News::bought: return who + " buys " + where + " for " + money(state.amount) + ".";
      case Board::News::declined: return who + " passes on " + where + ".";
      case Board::News::too_poor: return who + " cannot afford " + where + ".";
      case Board::News::rent: return who + " pays " + money(state.amount) + " rent at " + where + ".";
      case Board::News::tax: return who + " pays " + money(state.amount) + " in tax.";
      case Board::News::luck: return who + " finds " + money(state.amount) + ".";
      case Board::News::bankrupt: return who + " owes " + money(state.amount) + " and is bankrupt.";
      default: return "Passing START pays " + money(salary) + ". A pair of one colour doubles the rent.";
    }
  }

  [[nodiscard]] std::string prompt() const {
    const std::string who{player_names[state.turn]};
    const Square& square = squares[state.players[state.turn].square];
    if (state.phase == Phase::offer)
      return who + ": buy " + std::string{square.name} + " for " + money(square.price) + "?";
    return who + (state.phase == Phase::won ? " wins!" : " to roll");
  }
};

}  // namespace

memcard::GameListing list_estates(Canvas& canvas) {
  return {"Estates", "Buy streets and charge rent, for 2 to 4. A C++ struct, saved after each turn.",
          [&canvas] { return std::make_unique<EstatesView>(canvas); }};
}

}  // namespace arcade
