// Flips each bit of a used 64 KB card in turn. Exits with 1 unless every game then loads its newest data.
#include <cstdio>

#include "flash/board.hpp"

int main() {
  using namespace memcard::testing;
  constexpr Workload workload{"", 3, 5000, 6, 30};
  Board board;
  Random random;
  std::vector<Data> games(workload.games, Data(workload.size));
  bool stored = true;
  for (std::uint32_t save = 0; save < 700; ++save) {
    const std::uint32_t game = save < workload.games ? save : workload.pick_game(random);
    workload.change(random, games[game]);
    stored &= board.store(game_id(game), games[game]) == memcard::Status::stored;
  }

  unsigned failures = stored ? 0 : 1;
  const auto bits = static_cast<std::uint32_t>(board.flash.bytes().size() * 8);
  for (std::uint32_t bit = 0; bit < bits; ++bit) {
    board.flash.flip_bit(bit / 8, bit % 8);
    board.reboot();
    for (std::uint32_t game = 0; game < workload.games; ++game)
      failures += board.holds(game_id(game), games[game]) ? 0U : 1U;
    board.flash.flip_bit(bit / 8, bit % 8);
  }
  std::printf("%u flipped bits, %u failures\n", static_cast<unsigned>(bits), failures);
  return failures == 0 ? 0 : 1;
}
