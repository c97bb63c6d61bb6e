#include "lua/binding.hpp"

namespace memcard::lua {
namespace {

constexpr int options_index = 2;

/// Pushes the option, and gives false when it is absent.
bool push_option(lua_State* lua, const char* name) {
  if (lua_isnil(lua, options_index)) return false;
  luaL_checkstack(lua, LUA_MINSTACK, "options");
  lua_getfield(lua, options_index, name);
  return !lua_isnil(lua, -1);
}

void check_option_names(lua_State* lua, std::string_view known) {
  luaL_checktype(lua, options_index, LUA_TTABLE);
  for (lua_pushnil(lua); lua_next(lua, options_index) != 0; lua_settop(lua, options_index + 1)) {
    const char* const name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?";
    if (known.find(lua_pushfstring(lua, " %s ", name)) == std::string_view::npos) {
      push_text(lua, known.substr(0, known.size() - 1));
      luaL_error(lua, "there is no option '%s'; the options are:%s", name, lua_tostring(lua, -1));
    }
  }
}

}  // namespace

std::optional<std::string_view> check_text_option(lua_State* lua, const char* name) {
  if (!push_option(lua, name)) return std::nullopt;
  std::int64_t number = 0;
  const bool is_whole = lua_type(lua, -1) == LUA_TNUMBER && to_integer(lua, -1, number);
  if (!is_whole && lua_type(lua, -1) != LUA_TSTRING) luaL_error(lua, "option '%s' must be a string", name);
  return text_at(lua, -1);
}

std::uint32_t check_count(lua_State* lua, const char* name, std::uint32_t fallback, std::uint32_t most) {
  if (!push_option(lua, name)) return fallback;
  const double number = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : 0;
  if (number < 1 || number > most || std::trunc(number) != number)
    luaL_error(lua, "option '%s' must be a whole number from 1 to %d", name, static_cast<int>(most));
  return static_cast<std::uint32_t>(number);
}

Address check_address(lua_State* lua, std::string_view slot, std::string_view known) {
  Address address;
  address.game = check_text(lua, 1);
  lua_settop(lua, options_index);
  if (!lua_isnil(lua, options_index)) check_option_names(lua, known);
  address.options.slot = check_text_option(lua, "slot").value_or(slot);
  address.options.version = check_count(lua, "version", 1, INT32_MAX);
  address.root = check_text_option(lua, "root");
  return address;
}

int push_status(lua_State* lua, const Result& result) {
  push_text(lua, name(result.status));
  push_text(lua, result.message());
  return 2;
}

int push_outcome(lua_State* lua, const Result& result) {
  lua_pushboolean(lua, result ? 1 : 0);
  return 1 + push_status(lua, result);
}

}  // namespace memcard::lua
