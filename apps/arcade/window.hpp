#pragma once

#include "arcade/arcade.hpp"

namespace arcade {

/// Shows the canvas, and feeds the keyboard, gamepads and the mouse to the arcade until it quits.
/// Throws `std::runtime_error` when there can be no window.
class Window {
 public:
  Window();

  void run(Arcade& arcade, Canvas& canvas);

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() { SDL_Quit(); }
  };

  void dispatch(const SDL_Event& event, Arcade& arcade);
  void tilt(const SDL_ControllerAxisEvent& event, Arcade& arcade);

  Library library_;
  Owned<SDL_Window, SDL_DestroyWindow> window_;
  Owned<SDL_Renderer, SDL_DestroyRenderer> renderer_;
  Owned<SDL_Texture, SDL_DestroyTexture> picture_;
  /// Which way the left stick leans on each axis.
  int leaning_[2]{};
};

}  // namespace arcade
