-- Run `luarocks make` in a checkout. It needs CMake and a C++20 compiler.
rockspec_format = "3.0"
package = "memcard"
version = "scm-1"
source = { url = "git+file://." }
description = {
  summary = "Game saves that survive power cuts, patches and cloud sync",
  detailed = "Slots, tables and score tables for Lua 5.4, LuaJIT and LÖVE, in the same files as C++ games use.",
  license = "MIT",
}
supported_platforms = { "unix" }
dependencies = { "lua >= 5.1, < 5.5" }
build = {
  type = "command",
  build_command = 'cmake -S . -B build/rock --log-level=WARNING -DMEMCARD_APPS=OFF -DMEMCARD_EXAMPLES=OFF'
    .. ' -DMEMCARD_OTHER_LUA_INCLUDE="$(LUA_INCDIR)"'
    .. ' && cmake --build build/rock --parallel 2 --target memcard_other_lua',
  install = { lib = { memcard = "build/rock/lua/other/memcard.so" } },
  copy_directories = {},
}
