#pragma once

// Link memcard::lua. Nothing here raises a Lua error or runs Lua code, apart from finalisers.

#include <string_view>

#include "memcard/buffer.hpp"
#include "memcard/document.hpp"
#include "memcard/status.hpp"

struct lua_State;

/// The module, for a program that embeds Lua: pass it to `luaL_requiref`, or put it in `package.preload`.
extern "C" int luaopen_memcard(lua_State* lua);

namespace memcard::lua {

/// Levels of tables inside one another.
inline constexpr int max_nesting = 400;

struct EncodeOptions {
  /// What the table is called in an error's path.
  std::string_view name = "data";
  /// The stack index of another table, or 0. Keys that only it has are recorded as removed.
  int defaults = 0;
};

/// Turns tables into typed records. Equal tables give equal bytes. It keeps its working memory between calls.
class Encoder {
 public:
  /// Replaces `record` with the table at `index`, ignoring metatables. Gives `stored`; `write_failed`, with
  /// the path of a value that cannot be saved; or `too_large`.
  [[nodiscard]] Result encode(lua_State* lua, int index, Buffer& record, const EncodeOptions& options = {});

 private:
  class Walk;

  HeapBuffer fields_;
  HeapBuffer references_;
  HeapBuffer seen_;
  HeapBuffer spare_;
};

struct DecodeOptions {
  std::string_view name = "data";
  /// The stack index of a table to fill in place of a new one, or 0. Keys that the record lacks stay.
  int into = 0;
  /// Refuses wider integers, also where this Lua could hold them.
  int integer_bits = 64;
};

/// Pushes a record, from Lua or from a C++ game, and gives `loaded`. Otherwise it pushes nothing, and gives
/// `damaged`, or `incompatible` with the path of a value that this Lua cannot hold.
[[nodiscard]] Result decode(lua_State* lua, const Document& document, const DecodeOptions& options = {});

}  // namespace memcard::lua
