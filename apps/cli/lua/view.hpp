#pragma once

#include "cli/view.hpp"

/// Shows a Lua table as the JSON that one would write for it; docs/lua.md has the rules.
namespace memcard::cli {

/// Appends the bytes that Lua would write for the table. Throws `Failure`.
void append_lua_table(const Json& json, Buffer& record);

}  // namespace memcard::cli
