#include "arcade/window.hpp"

#include <algorithm>
#include <cstdlib>

namespace arcade {
namespace {

using memcard::Direction;
using memcard::Input;
using Type = Input::Type;

constexpr std::uint32_t frame_milliseconds = 16;

struct Control {
  std::array<SDL_Keycode, 3> keys;
  SDL_GameControllerButton button;
  /// `Type::none` goes back.
  Input input;
};

constexpr Control controls[] = {
    {{SDLK_UP, SDLK_w}, SDL_CONTROLLER_BUTTON_DPAD_UP, {Type::gesture, Direction::up}},
    {{SDLK_DOWN, SDLK_s}, SDL_CONTROLLER_BUTTON_DPAD_DOWN, {Type::gesture, Direction::down}},
    {{SDLK_LEFT, SDLK_a}, SDL_CONTROLLER_BUTTON_DPAD_LEFT, {Type::gesture, Direction::left}},
    {{SDLK_RIGHT, SDLK_d}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, {Type::gesture, Direction::right}},
    {{SDLK_RETURN, SDLK_SPACE, SDLK_KP_ENTER}, SDL_CONTROLLER_BUTTON_A, {Type::button_0}},
    {{SDLK_x, SDLK_BACKSPACE}, SDL_CONTROLLER_BUTTON_B, {Type::button_1}},
    {{SDLK_ESCAPE}, SDL_CONTROLLER_BUTTON_BACK, {}},
    {{}, SDL_CONTROLLER_BUTTON_START, {}},
};

bool presses(const SDL_Event& event, const Control& control) {
  if (event.type == SDL_CONTROLLERBUTTONDOWN) return event.cbutton.button == control.button;
  return event.type == SDL_KEYDOWN && event.key.keysym.sym != SDLK_UNKNOWN &&
         (event.key.repeat == 0 || control.input.type == Type::gesture) &&
         std::find(control.keys.begin(), control.keys.end(), event.key.keysym.sym) != control.keys.end();
}

}  // namespace

Window::Library::Library() {
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error{SDL_GetError()};
  // With no display SDL falls back to a driver that shows nothing.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr)
    throw std::runtime_error{"there is no display to open a window on"};
  // A machine without gamepad support can still play.
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Window::Window()
    : window_{made(SDL_CreateWindow("memcard arcade", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    2 * whole_screen.width, 2 * whole_screen.height, SDL_WINDOW_RESIZABLE))},
      renderer_{made(SDL_CreateRenderer(window_.get(), -1, 0))},
      picture_{made(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                      whole_screen.width, whole_screen.height))} {
  SDL_SetWindowMinimumSize(window_.get(), whole_screen.width, whole_screen.height);
  SDL_RenderSetLogicalSize(renderer_.get(), whole_screen.width, whole_screen.height);
  SDL_RenderSetIntegerScale(renderer_.get(), SDL_TRUE);
}

void Window::tilt(const SDL_ControllerAxisEvent& event, Arcade& arcade) {
  static constexpr Direction directions[2][2] = {{Direction::left, Direction::right},
                                                 {Direction::up, Direction::down}};
  if (event.axis > SDL_CONTROLLER_AXIS_LEFTY) return;
  int& leaning = leaning_[event.axis];
  const int side = event.value > 0 ? 1 : -1;
  if (std::abs(event.value) < 10'000) leaning = 0;
  if (std::abs(event.value) > 20'000 && std::exchange(leaning, side) != side)
    arcade.handle({Type::gesture, directions[event.axis][side > 0 ? 1 : 0]});
}

void Window::dispatch(const SDL_Event& event, Arcade& arcade) {
  for (const Control& control : controls) {
    if (presses(event, control))
      control.input.type == Type::none ? arcade.back() : arcade.handle(control.input);
  }
  switch (event.type) {
    case SDL_QUIT: return arcade.quit();
    case SDL_CONTROLLERAXISMOTION: return tilt(event.caxis, arcade);
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event.cdevice.which); return;
    case SDL_CONTROLLERDEVICEREMOVED:
      return SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
    case SDL_MOUSEMOTION:
      if ((event.motion.state & SDL_BUTTON_LMASK) != 0)
        arcade.handle({Type::touch_move, {}, event.motion.x, event.motion.y});
      return;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
      const bool down = event.type == SDL_MOUSEBUTTONDOWN;
      if (event.button.button == SDL_BUTTON_LEFT)
        arcade.handle({down ? Type::touch_down : Type::touch_up, {}, event.button.x, event.button.y});
      if (event.button.button == SDL_BUTTON_RIGHT && down) arcade.back();
      return;
    }
    default: return;
  }
}

void Window::run(Arcade& arcade, Canvas& canvas) {
  for (std::uint32_t last = SDL_GetTicks();;) {
    for (SDL_Event event; arcade.running() && SDL_PollEvent(&event) != 0;) dispatch(event, arcade);
    if (!arcade.running()) return;
    const std::uint32_t now = SDL_GetTicks();
    arcade.handle({.type = Type::frame_tick, .milliseconds = std::min(now - last, 100U)});
    last = now;
    arcade.draw();
    if (const std::string title = arcade.title(); title != SDL_GetWindowTitle(window_.get()))
      SDL_SetWindowTitle(window_.get(), title.c_str());
    const SDL_Surface& surface = canvas.finish();
    SDL_UpdateTexture(picture_.get(), nullptr, surface.pixels, surface.pitch);
    SDL_RenderClear(renderer_.get());
    SDL_RenderCopy(renderer_.get(), picture_.get(), nullptr, nullptr);
    SDL_RenderPresent(renderer_.get());
    SDL_Delay(frame_milliseconds - std::min(SDL_GetTicks() - now, frame_milliseconds));
  }
}

}  // namespace arcade
