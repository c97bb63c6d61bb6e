#include <algorithm>
#include <cstdlib>

#include "lua/sandbox.hpp"

namespace memcard::lua {
namespace {

/// Charges for a shape that spans `extent` pixels.
Renderer& renderer(lua_State* lua, int extent) {
  Sandbox::charge(lua, 20 + 8.0 * extent);
  return *static_cast<Renderer*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

int coordinate(lua_State* lua, int argument) {
  const double number = std::floor(luaL_checknumber(lua, argument));
  return std::isnan(number) ? -Renderer::limit
                            : static_cast<int>(std::clamp<double>(number, -Renderer::limit, Renderer::limit));
}

Point point(lua_State* lua, int argument) {
  return {coordinate(lua, argument), coordinate(lua, argument + 1)};
}
int distance(Point a, Point b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

bool flag(lua_State* lua, int argument, bool fallback) {
  return lua_isnoneornil(lua, argument) ? fallback : lua_toboolean(lua, argument) != 0;
}

int clear(lua_State* lua) {
  renderer(lua, 500).clear(flag(lua, 1, true));
  return 0;
}

int pixel(lua_State* lua) {
  renderer(lua, 1).rect(point(lua, 1), {1, 1}, flag(lua, 3, true), true);
  return 0;
}

int line(lua_State* lua) {
  const Point from = point(lua, 1);
  const Point to = point(lua, 3);
  const int width = lua_isnoneornil(lua, 6) ? 1 : std::max(coordinate(lua, 6), 1);
  renderer(lua, distance(from, to) + width).line(from, to, flag(lua, 5, true), width);
  return 0;
}

int rect(lua_State* lua) {
  const Point corner = point(lua, 1);
  const Point size = point(lua, 3);
  if (size.x > 0 && size.y > 0)
    renderer(lua, std::min(size.x, size.y)).rect(corner, size, flag(lua, 5, true), flag(lua, 6, false));
  return 0;
}

int circle(lua_State* lua) {
  const Point centre = point(lua, 1);
  const int radius = coordinate(lua, 3);
  if (radius >= 0) renderer(lua, 2 * radius).circle(centre, radius, flag(lua, 4, true), flag(lua, 5, false));
  return 0;
}

int triangle(lua_State* lua) {
  const Point a = point(lua, 1);
  const Point b = point(lua, 3);
  const Point c = point(lua, 5);
  renderer(lua, distance(a, b) + distance(a, c)).triangle(a, b, c, flag(lua, 7, true), flag(lua, 8, false));
  return 0;
}

int text(lua_State* lua) {
  const Point corner = point(lua, 1);
  const std::string_view shown = check_text(lua, 3).substr(0, Renderer::limit);
  renderer(lua, 4 * static_cast<int>(shown.size())).text(corner, shown, flag(lua, 4, true));
  return 0;
}

}  // namespace

void open_renderer(lua_State* lua, Renderer& renderer) {
  static constexpr luaL_Reg functions[] = {
      {"clear", clear},   {"pixel", pixel},       {"line", line}, {"rect", rect},
      {"circle", circle}, {"triangle", triangle}, {"text", text}, {}};
  lua_newtable(lua);
  lua_pushlightuserdata(lua, &renderer);
  luaL_setfuncs(lua, functions, 1);
  lua_setglobal(lua, "renderer");
}

}  // namespace memcard::lua
