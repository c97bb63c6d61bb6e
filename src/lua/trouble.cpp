#include "lua/trouble.hpp"

#include <algorithm>
#include <charconv>

namespace memcard::lua {
namespace {

bool is_identifier(std::string_view key) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_part = [&](char c) {
    return is_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
  };
  return !key.empty() && !is_digit(key[0]) && std::all_of(key.begin(), key.end(), is_part);
}

template <class Number>
Text<40> subscript(Number key) {
  char digits[32];
  Text<40> step{"["};
  step.append({digits, std::to_chars(digits, std::end(digits), key).ptr}).append("]");
  return step;
}

}  // namespace

bool Trouble::fail(Status status, Cause cause, const char* complaint, const char* kind) {
  status_ = status;
  cause_ = cause;
  complaint_ = complaint;
  kind_ = kind;
  return false;
}

bool Trouble::prepend(std::string_view step) {
  decltype(path_) longer{step};
  longer.append(path_);
  path_ = longer;
  return false;
}

bool Trouble::under(std::string_view key) {
  const bool plain = is_identifier(key);
  Text<64> step{plain ? "." : "[\""};
  step.append_printable(key.substr(0, 56)).append(plain ? "" : "\"]");
  return prepend(step);
}

bool Trouble::under_integer(std::int64_t key) { return prepend(subscript(key)); }
bool Trouble::under_float(double key) { return prepend(subscript(key)); }

bool Trouble::under_key(lua_State* lua, int index) {
  std::int64_t integer = 0;
  switch (lua_type(lua, index)) {
    case LUA_TSTRING: return under(text_at(lua, index));
    case LUA_TBOOLEAN: return under_boolean(lua_toboolean(lua, index) != 0);
    default:
      return to_integer(lua, index, integer) ? under_integer(integer) : under_float(lua_tonumber(lua, index));
  }
}

Result Trouble::result(std::string_view root) const {
  Result result;
  result.set(status_, cause_);
  result.detail.append(root).append(path_).append(complaint_).append(kind_);
  return result;
}

}  // namespace memcard::lua
