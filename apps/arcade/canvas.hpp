#pragma once

#include <SDL.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "memcard/lua_game.hpp"
#include "memcard/score_view.hpp"

namespace arcade {

using memcard::Rgb;
using memcard::lua::Point;

namespace colours {
inline constexpr Rgb night{16, 18, 34};
inline constexpr Rgb panel{30, 34, 60};
inline constexpr Rgb raised{52, 58, 98};
inline constexpr Rgb dim{140, 148, 188};
inline constexpr Rgb text{232, 236, 248};
inline constexpr Rgb gold{255, 204, 84};
inline constexpr Rgb mint{104, 226, 170};
inline constexpr Rgb alarm{168, 40, 60};
}  // namespace colours

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] bool holds(int at_x, int at_y) const {
    return at_x >= x && at_x < x + width && at_y >= y && at_y < y + height;
  }
  [[nodiscard]] Box inset(int by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
  [[nodiscard]] int middle() const { return x + width / 2; }
};

inline constexpr Box whole_screen{0, 0, 480, 300};
/// Between the title bar and the hints. Touches reach a game relative to its corner.
inline constexpr Box stage{0, 24, 480, 256};

template <auto Destroy>
struct Deleter {
  void operator()(auto* object) const { Destroy(object); }
};
template <class Object, auto Destroy>
using Owned = std::unique_ptr<Object, Deleter<Destroy>>;

/// Throws SDL's error in place of giving null.
template <class Object>
Object* made(Object* object) {
  if (object == nullptr) throw std::runtime_error{SDL_GetError()};
  return object;
}

enum class Align : std::uint8_t { left, centre, right };

/// The picture, in memory. SDL2_gfx caches its font for one renderer, so there is one canvas at a time.
class Canvas {
 public:
  static constexpr int glyph = 8;

  Canvas();
  ~Canvas();

  void fill(Box box, Rgb colour);
  void rounded(Box box, Rgb colour);
  void outline(Box box, Rgb colour);
  void disc(Point centre, int radius, Rgb colour);
  /// Draws `?` for a character outside ASCII.
  void text(Point at, std::string_view words, Rgb colour, int scale = 1, Align align = Align::left);
  /// Wraps the words to the box, and cuts what does not fit. Gives the height used.
  int paragraph(Box box, std::string_view words, Rgb colour, int scale = 1);

  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }
  [[nodiscard]] const SDL_Surface& finish();

 private:
  Owned<SDL_Surface, SDL_FreeSurface> surface_;
  Owned<SDL_Renderer, SDL_DestroyRenderer> renderer_;
};

/// Triangles in the font.
inline constexpr std::string_view arrow_right = "\x10";
inline constexpr std::string_view arrow_left = "\x11";
inline constexpr std::string_view arrow_up = "\x1E";
inline constexpr std::string_view arrow_down = "\x1F";

/// Breaks at spaces where it can.
std::vector<std::string_view> wrap(std::string_view words, std::size_t columns);

/// The one-bit screen of Lua games. It keeps its picture between frames.
class Lcd final : public memcard::lua::Renderer {
 public:
  static constexpr Box place{16, 32, 448, 240};

  explicit Lcd(Canvas& canvas);

  /// Copies the picture to the canvas.
  void show();

  [[nodiscard]] Point size() const override { return {place.width, place.height}; }
  void clear(bool white) override;
  void line(Point from, Point to, bool on, int width) override;
  void rect(Point corner, Point size, bool on, bool filled) override;
  void circle(Point centre, int radius, bool on, bool filled) override;
  void triangle(Point a, Point b, Point c, bool on, bool filled) override;
  void text(Point corner, std::string_view words, bool on) override;

 private:
  struct Target;

  Canvas& canvas_;
  Owned<SDL_Texture, SDL_DestroyTexture> picture_;
};

}  // namespace arcade
