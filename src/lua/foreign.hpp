#pragma once

#include "lua/trouble.hpp"
#include "memcard/document.hpp"

namespace memcard::lua {

/// Pushes the record of a C++ game, walking its schema. It may raise Lua's memory error.
bool push_foreign(lua_State* lua, const Document& document, int integer_bits, Trouble& trouble);

}  // namespace memcard::lua
