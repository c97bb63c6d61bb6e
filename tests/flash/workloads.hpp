#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace memcard::testing {

/// xorshift32 (13, 17, 5).
struct Random {
  std::uint32_t state = 1;

  std::uint32_t operator()() {
    state ^= state << 13U;
    state ^= state >> 17U;
    state ^= state << 5U;
    return state;
  }
};

/// Games that each save `size` bytes, and change `runs` runs of `length` bytes for every save.
struct Workload {
  const char* name;
  std::uint32_t games;
  std::uint32_t size;
  /// 0 changes every byte.
  std::uint32_t runs;
  std::uint32_t length;

  std::uint32_t pick_game(Random& random) const {
    return games == 1 || random() % 100 < 90 ? 0 : 1 + random() % (games - 1);
  }

  void change(Random& random, std::span<std::uint8_t> bytes) const {
    if (runs == 0) fill(random, bytes);
    for (std::uint32_t run = 0; run < runs; ++run) {
      for (std::uint8_t& byte : bytes.subspan(random() % (size - length + 1), length)) {
        byte ^= static_cast<std::uint8_t>(1 + random() % 255);
      }
    }
  }

  static void fill(Random& random, std::span<std::uint8_t> bytes) {
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  }
};

template <std::size_t Size>
struct Blob {
  std::uint8_t bytes[Size];
};

inline constexpr Workload workloads[] = {
    {"W1 arcade", 1, 64, 1, 8},     {"W2 board game", 1, 1024, 4, 4},       {"W3 RPG", 1, 8192, 16, 4},
    {"W4 console", 15, 2048, 8, 4}, {"W5 all bytes change", 1, 1024, 0, 0}, {"W6 full house", 15, 3584, 8, 4},
};

inline std::string game_id(std::uint32_t game) { return "game-" + std::to_string(game); }

}  // namespace memcard::testing
