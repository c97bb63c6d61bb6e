#include "arcade/estates.hpp"

#include <algorithm>

namespace arcade {

using memcard::Direction;
using memcard::Input;
using News = Board::News;
using Phase = Board::Phase;

int Board::rent(std::size_t square) const {
  int held = 0;
  for (std::size_t other = 0; other < squares.size(); ++other) {
    const bool neighbour = squares[other].price != 0 && squares[other].district == squares[square].district;
    if (neighbour && owners[other] == owners[square]) ++held;
  }
  return squares[square].price / 5 * inflation() * (owners[square] == bank ? 1 : held);
}

int Board::worth(std::size_t player) const {
  int total = players[player].cash;
  for (std::size_t square = 0; square < squares.size(); ++square)
    total += owners[square] == player ? squares[square].price : 0;
  return total;
}

void Estates::start(bool resumed) {
  if (!resumed) state.random = seed_;
}

// A save can be edited, and these numbers index arrays.
bool Estates::load() {
  const auto sound = [](const Player& one) {
    return one.square < squares.size() && one.cash >= 0 && one.cash < 100'000'000;
  };
  const auto known = [&](std::uint8_t owner) { return owner < state.player_count || owner == Board::bank; };
  return state.player_count >= 2 && state.player_count <= 4 && state.turn < state.player_count &&
         state.news_of < state.player_count && !player().bankrupt && state.round < 100'000 &&
         state.dice[0] <= 6 && state.dice[1] <= 6 &&
         std::all_of(state.players.begin(), state.players.end(), sound) &&
         std::all_of(state.owners.begin(), state.owners.end(), known);
}

void Estates::update(const Input& input) {
  const bool yes = input.type == Input::Type::button_0;
  if (state.phase == Phase::setup && input.type == Input::Type::gesture) {
    const bool more = input.direction == Direction::up || input.direction == Direction::right;
    state.player_count = static_cast<std::uint8_t>(2 + (state.player_count - 2 + (more ? 1 : 2)) % 3);
  } else if (state.phase == Phase::offer && (yes || input.type == Input::Type::button_1)) {
    decide(yes);
  } else if (state.phase == Phase::setup && yes) {
    state.phase = Phase::roll;
    checkpoint();
  } else if (state.phase == Phase::roll && yes) {
    roll();
  } else if (state.phase == Phase::won && yes) {
    state = Board{.random = state.random};
    checkpoint();
  }
}

int Estates::draw_number(int count) {
  state.random = state.random * 1664525U + 1013904223U;
  return static_cast<int>(state.random >> 16U) % count;
}

void Estates::roll() {
  for (std::uint8_t& die : state.dice) die = static_cast<std::uint8_t>(1 + draw_number(6));
  const std::size_t reached = std::size_t{player().square} + state.dice[0] + state.dice[1];
  if (reached >= squares.size()) player().cash += salary;
  player().square = static_cast<std::uint8_t>(reached % squares.size());
  land();
}

void Estates::land() {
  const Square& square = squares[player().square];
  const std::uint8_t owner = state.owners[player().square];
  if (square.sort == Square::Sort::tax) {
    pay(News::tax, 50 * state.inflation(), Board::bank);
  } else if (square.sort == Square::Sort::luck) {
    const int prize = 20 * (1 + draw_number(5));
    player().cash += prize;
    end_turn(News::luck, prize);
  } else if (square.sort != Square::Sort::street || owner == state.turn) {
    end_turn(News::rested);
  } else if (owner != Board::bank) {
    pay(News::rent, state.rent(player().square), owner);
  } else if (player().cash < square.price) {
    end_turn(News::too_poor);
  } else {
    state.phase = Phase::offer;
  }
}

void Estates::decide(bool buy) {
  const int price = squares[player().square].price;
  if (!buy || player().cash < price) return end_turn(News::declined);
  player().cash -= price;
  state.owners[player().square] = state.turn;
  end_turn(News::bought, price);
}

/// A player who is short sells streets to the bank at half price, the cheapest first.
void Estates::pay(News news, int amount, std::uint8_t creditor) {
  for (std::size_t square = 0; square < squares.size() && player().cash < amount; ++square) {
    if (state.owners[square] != state.turn) continue;
    state.owners[square] = Board::bank;
    player().cash += squares[square].price / 2;
  }
  const int paid = std::min<int>(amount, player().cash);
  player().cash -= paid;
  if (creditor != Board::bank) state.players[creditor].cash += paid;
  player().bankrupt = paid < amount;
  end_turn(player().bankrupt ? News::bankrupt : news, amount);
}

void Estates::end_turn(News news, int amount) {
  state.news = news;
  state.news_of = state.turn;
  state.amount = amount;
  const auto solvent = std::count_if(state.players.begin(), state.players.begin() + state.player_count,
                                     [](const Player& one) { return !one.bankrupt; });
  do {
    state.turn = static_cast<std::uint8_t>((state.turn + 1) % state.player_count);
    if (state.turn == 0) ++state.round;
  } while (player().bankrupt && solvent != 0);
  state.phase = solvent <= 1 ? Phase::won : Phase::roll;
  if (state.phase == Phase::won) submit_score(state.worth(state.turn));
  checkpoint();
}

}  // namespace arcade
