#include "arcade/canvas.hpp"

#include <SDL2_gfxPrimitives.h>

#include <algorithm>

namespace arcade {
namespace {

Sint16 narrow(int number) { return static_cast<Sint16>(number); }

/// As SDL2_gfx's functions take it: red, green, blue and alpha in memory order.
Uint32 packed(Rgb colour) {
  const Uint8 bytes[] = {colour.red, colour.green, colour.blue, 255};
  Uint32 word = 0;
  SDL_memcpy(&word, bytes, sizeof word);
  return word;
}

std::string glyphs_of(std::string_view words) {
  std::string glyphs;
  for (const char byte : words) {
    const auto code = static_cast<unsigned char>(byte);
    if ((code & 0xC0U) != 0x80) glyphs += code < 0x80 ? byte : '?';
  }
  return glyphs;
}

Rgb shade(bool on) { return on ? Rgb{28, 48, 44} : Rgb{190, 214, 170}; }

}  // namespace

Canvas::Canvas()
    : surface_{made(SDL_CreateRGBSurfaceWithFormat(0, whole_screen.width, whole_screen.height, 32,
                                                   SDL_PIXELFORMAT_RGB888))},
      renderer_{made(SDL_CreateSoftwareRenderer(surface_.get()))} {}

Canvas::~Canvas() { gfxPrimitivesSetFont(nullptr, 0, 0); }

void Canvas::fill(Box box, Rgb colour) {
  const SDL_Rect area{box.x, box.y, box.width, box.height};
  SDL_SetRenderDrawColor(renderer(), colour.red, colour.green, colour.blue, 255);
  SDL_RenderFillRect(renderer(), &area);
}

void Canvas::rounded(Box box, Rgb colour) {
  fill({box.x + 2, box.y, box.width - 4, box.height}, colour);
  fill({box.x, box.y + 2, box.width, box.height - 4}, colour);
  fill(box.inset(1), colour);
}

void Canvas::outline(Box box, Rgb colour) {
  const SDL_Rect area{box.x, box.y, box.width, box.height};
  SDL_SetRenderDrawColor(renderer(), colour.red, colour.green, colour.blue, 255);
  SDL_RenderDrawRect(renderer(), &area);
}

void Canvas::disc(Point centre, int radius, Rgb colour) {
  filledCircleColor(renderer(), narrow(centre.x), narrow(centre.y), narrow(radius), packed(colour));
}

void Canvas::text(Point at, std::string_view words, Rgb colour, int scale, Align align) {
  const std::string glyphs = glyphs_of(words);
  int x = at.x - static_cast<int>(glyphs.size()) * glyph * scale * static_cast<int>(align) / 2;
  SDL_RenderSetScale(renderer(), static_cast<float>(scale), static_cast<float>(scale));
  for (std::size_t i = 0; i < glyphs.size() && x < whole_screen.width; ++i, x += glyph * scale) {
    if (x > -glyph * scale)
      characterColor(renderer(), narrow(x / scale), narrow(at.y / scale), glyphs[i], packed(colour));
  }
  SDL_RenderSetScale(renderer(), 1, 1);
}

int Canvas::paragraph(Box box, std::string_view words, Rgb colour, int scale) {
  int used = 0;
  for (const std::string_view line : wrap(words, static_cast<std::size_t>(box.width / (glyph * scale)))) {
    if (used + glyph * scale > box.height) break;
    text({box.x, box.y + used}, line, colour, scale);
    used += 12 * scale;
  }
  return used;
}

const SDL_Surface& Canvas::finish() {
  SDL_RenderFlush(renderer());
  return *surface_;
}

std::vector<std::string_view> wrap(std::string_view words, std::size_t columns) {
  std::vector<std::string_view> lines;
  while (!words.empty()) {
    const std::size_t space = words.size() <= columns ? words.size() : words.rfind(' ', columns);
    const bool at_space = space != std::string_view::npos;
    lines.push_back(words.substr(0, at_space ? space : columns));
    words.remove_prefix(std::min(words.size(), at_space ? space + 1 : columns));
  }
  return lines;
}

/// Points the canvas at the screen while it lives. A script may draw in any of its functions.
struct Lcd::Target {
  explicit Target(Lcd& lcd) : renderer{lcd.canvas_.renderer()} {
    SDL_SetRenderTarget(renderer, lcd.picture_.get());
  }
  Target(const Target&) = delete;
  Target& operator=(const Target&) = delete;
  ~Target() { SDL_SetRenderTarget(renderer, nullptr); }

  SDL_Renderer* renderer;
};

Lcd::Lcd(Canvas& canvas)
    : canvas_{canvas},
      picture_{made(SDL_CreateTexture(canvas.renderer(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                      place.width, place.height))} {}

void Lcd::show() {
  const SDL_Rect area{place.x, place.y, place.width, place.height};
  canvas_.rounded(place.inset(-4), colours::raised);
  SDL_RenderCopy(canvas_.renderer(), picture_.get(), nullptr, &area);
}

void Lcd::clear(bool white) { rect({}, size(), !white, true); }

void Lcd::line(Point from, Point to, bool on, int width) {
  const Target target{*this};
  thickLineColor(target.renderer, narrow(from.x), narrow(from.y), narrow(to.x), narrow(to.y),
                 static_cast<Uint8>(std::min(width, 255)), packed(shade(on)));
}

void Lcd::rect(Point corner, Point size, bool on, bool filled) {
  const Target target{*this};
  const Box box{corner.x, corner.y, size.x, size.y};
  filled ? canvas_.fill(box, shade(on)) : canvas_.outline(box, shade(on));
}

void Lcd::circle(Point centre, int radius, bool on, bool filled) {
  const Target target{*this};
  (filled ? filledCircleColor : circleColor)(target.renderer, narrow(centre.x), narrow(centre.y),
                                             narrow(radius), packed(shade(on)));
}

void Lcd::triangle(Point a, Point b, Point c, bool on, bool filled) {
  const Target target{*this};
  (filled ? filledTrigonColor : trigonColor)(target.renderer, narrow(a.x), narrow(a.y), narrow(b.x),
                                             narrow(b.y), narrow(c.x), narrow(c.y), packed(shade(on)));
}

void Lcd::text(Point corner, std::string_view words, bool on) {
  const Target target{*this};
  canvas_.text(corner, words, shade(on));
}

}  // namespace arcade
