#include <algorithm>
#include <cstdlib>
#include <lua.hpp>
#include <vector>

#include "lua/format.hpp"
#include "memcard/lua.hpp"

namespace {

using namespace memcard;

void require(bool holds) {
  if (!holds) std::abort();
}

/// Whatever decodes must be sound to the general reader, and then encode to bytes that never change again.
void check(lua_State* state, Bytes record) {
  lua_settop(state, 0);
  const Document document{record};
  const bool decoded = lua::decode(state, document);
  require(lua_gettop(state) == (decoded ? 1 : 0));
  if (!decoded || !lua::is_lua_record(document)) return;
  Cursor cursor{document};
  cursor.skip(document.schema().root());
  require(cursor.good() && cursor.remaining() == 0);

  lua::Encoder encoder;
  HeapBuffer first;
  HeapBuffer second;
  const Result encoded = encoder.encode(state, 1, first);
  // Sorting the keys can bring a shared table in at a greater depth.
  if (encoded.cause == Cause::too_deep) return;
  require(encoded && lua::decode(state, Document{first}) && encoder.encode(state, 2, second));
  require(std::ranges::equal(first.bytes(), second.bytes()));
}

}  // namespace

/// Tries the input as the values of a Lua record, as a whole record, and as a schema and its values.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static lua_State* const state = luaL_newstate();
  const Bytes input = std::as_bytes(std::span{data, size});
  const auto joined = [&](Bytes head) {
    std::vector<std::byte> record(head.size() + size);
    std::ranges::copy(input, std::ranges::copy(head, record.begin()).out);
    return record;
  };
  check(state, input);
  check(state, joined(lua::record_head));
  std::vector<std::byte> foreign = joined(lua::record_head.first(layout::header_size));
  detail::store_little_endian(&foreign[layout::schema_size_at],
                              size == 0 ? 0U : std::uint32_t{data[size - 1]});
  check(state, foreign);
  return 0;
}
