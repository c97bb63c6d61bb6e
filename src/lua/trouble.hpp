#pragma once

#include <cstdint>
#include <string_view>

#include "lua/api.hpp"
#include "memcard/status.hpp"

namespace memcard::lua {

/// Why a walk through a table stopped. Each level adds its key on the way out, so success pays nothing.
/// The members that give a `bool` give false, for the walk to return.
class Trouble {
 public:
  /// `complaint` and `kind` follow the path in the message, and must be literals.
  bool fail(Status status, Cause cause, const char* complaint = "", const char* kind = "");
  bool malformed() { return fail(Status::damaged, Cause::malformed); }
  bool too_wide() {
    return fail(Status::incompatible, Cause::none, " is a number that this Lua cannot hold");
  }

  bool under(std::string_view key);
  bool under_integer(std::int64_t key);
  bool under_float(double key);
  bool under_boolean(bool key) { return prepend(key ? "[true]" : "[false]"); }
  /// The key is on Lua's stack.
  bool under_key(lua_State* lua, int index);

  [[nodiscard]] Result result(std::string_view root) const;

 private:
  bool prepend(std::string_view step);

  Status status_ = Status::damaged;
  Cause cause_ = Cause::none;
  const char* complaint_ = "";
  const char* kind_ = "";
  Text<160> path_;
};

}  // namespace memcard::lua
