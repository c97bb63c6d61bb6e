#pragma once

#include <cstdint>

namespace memcard {

enum class Direction : std::uint8_t { none, up, down, left, right };

/// One thing that the player did, or the passing of a frame.
struct Input {
  enum class Type : std::uint8_t {
    none,
    touch_down,
    touch_move,
    touch_up,
    button_0,
    button_1,
    gesture,  ///< a swipe, or a press of the d-pad
    frame_tick,
  };

  Type type = Type::none;
  Direction direction = Direction::none;  ///< of a gesture
  int x = 0;                              ///< of a touch
  int y = 0;
  std::uint32_t milliseconds = 0;  ///< since the last tick
};

}  // namespace memcard
