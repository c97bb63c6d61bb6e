#include <algorithm>

#include "codec/migration.hpp"
#include "lua/api.hpp"
#include "lua/foreign.hpp"
#include "lua/format.hpp"
#include "lua/trouble.hpp"

namespace memcard::lua {
namespace {

constexpr int into_index = 1;
constexpr int shared_index = 2;
constexpr int keys_index = 3;
constexpr int remembered_keys = 64;

/// A short key with its length, as the record has them.
using KeyBytes = std::pair<std::uint64_t, std::uint64_t>;

/// Reads a Lua record. Whoever calls `push` has claimed `least_value` bytes for it, so no count can promise
/// more than the record holds.
class Reading {
 public:
  Reading(lua_State* lua, Bytes values, int integer_bits, Trouble& trouble)
      : lua_{lua},
        at_{values.data()},
        end_{at_ + values.size()},
        in_{values.size()},
        narrow_{integer_bits < 64},
        remembers_keys_{values.size() > 512},
        trouble_{trouble} {}

  bool run() {
    if (!in_.claim(least_value) || (tag() != Tag::table && tag() != Tag::shared)) return trouble_.malformed();
    if (remembers_keys_) {
      luaL_checkstack(lua_, remembered_keys + LUA_MINSTACK, "keys");
      lua_settop(lua_, keys_index + remembered_keys);
    }
    return push(0) && (in_.read_exactly() || trouble_.malformed());
  }

 private:
  static constexpr std::size_t least_value = 2;

  [[nodiscard]] Tag tag() const { return static_cast<Tag>(*at_); }

  template <class Number>
  bool take(Number& number) {
    if (!in_.claim(sizeof number - 1)) return trouble_.malformed();
    number = detail::load_little_endian<Number>(at_);
    at_ += sizeof number;
    return true;
  }

  [[gnu::always_inline]] bool push_string() {
    const std::size_t size = in_.take_length(at_, 1);
    lua_pushlstring(lua_, reinterpret_cast<const char*>(at_), size);
    at_ += size;
    return true;
  }

  [[gnu::always_inline]] bool push(int depth) {
    const auto found = static_cast<Tag>(*at_++);
    switch (found) {
      case Tag::text: return push_string();
      case Tag::boolean: lua_pushboolean(lua_, *at_++ != std::byte{0} ? 1 : 0); return true;
      case Tag::i32: {
        std::int32_t number = 0;
        return take(number) && push_integer(lua_, number);
      }
      case Tag::f64: {
        double number = 0;
        return take(number) && (push_float(lua_, number) || trouble_.too_wide());
      }
      case Tag::table:
      case Tag::shared: return push_table(found == Tag::shared, depth + 1);
      default: return push_rare(found);
    }
  }

  bool push_rare(Tag found) {
    if (found == Tag::i64) {
      std::int64_t number = 0;
      if (!take(number)) return false;
      return ((!narrow_ || std::in_range<std::int32_t>(number)) && push_integer(lua_, number)) ||
             trouble_.too_wide();
    }
    if (found == Tag::reference) {
      std::uint32_t index = 0;
      if (!take(index) || index >= static_cast<std::uint32_t>(shared_)) return trouble_.malformed();
      lua_rawgeti(lua_, shared_index, static_cast<int>(index) + 1);
      return true;
    }
    ++at_;
    lua_pushnil(lua_);
    return found == Tag::nil || trouble_.malformed();
  }

  /// Most keys come again and again, and a copy from the stack is quicker than Lua's look-up of a string.
  [[gnu::always_inline]] bool push_remembered_key() {
    const auto size = static_cast<std::size_t>(*at_);
    if (size == 0 || size > 15 || end_ - at_ < 16) return push_string();
    const auto word = [&](std::size_t from, std::size_t bytes) {
      return detail::load_little_endian<std::uint64_t>(at_ + from) & (UINT64_MAX >> (64 - 8 * bytes));
    };
    const KeyBytes bytes =
        size < 8 ? KeyBytes{word(0, size + 1), 0} : KeyBytes{word(0, 8), word(8, size - 7)};
    const auto slot = static_cast<int>((bytes.first + bytes.second) * 0x9E3779B97F4A7C15U >> 58U);
    if (keys_[slot] != bytes) {
      const std::byte* const start = at_;
      push_string();
      if (at_ != start + 1 + size) return trouble_.malformed();
      lua_copy(lua_, -1, keys_index + slot);
      keys_[slot] = bytes;
      return true;
    }
    at_ += 1 + size;
    lua_pushvalue(lua_, keys_index + slot);
    return in_.claim(size) || trouble_.malformed();
  }

  bool push_key() {
    if (tag() == Tag::text) [[likely]] {
      ++at_;
      return remembers_keys_ ? push_remembered_key() : push_string();
    }
    const bool is_float = tag() == Tag::f64;
    if (tag() >= Tag::table) return trouble_.malformed();
    return push(0) && (!is_float || !std::isnan(lua_tonumber(lua_, -1)) || trouble_.malformed());
  }

  void share() {
    if (shared_ == 0) {
      lua_newtable(lua_);
      lua_replace(lua_, shared_index);
    }
    lua_pushvalue(lua_, -1);
    lua_rawseti(lua_, shared_index, ++shared_);
  }

  int take_count(std::size_t least_size) { return static_cast<int>(in_.take_length(at_, least_size)); }

  bool push_table(bool shared, int depth) {
    if (depth > max_nesting) return trouble_.fail(Status::incompatible, Cause::too_deep);
    if (!in_.claim(1)) return trouble_.malformed();
    const int items = take_count(least_value);
    int fields = items == 0 ? take_count(2 * least_value) : 0;
    if (depth == 1 && lua_istable(lua_, into_index)) {
      lua_pushvalue(lua_, into_index);
    } else {
      lua_createtable(lua_, items, fields);
    }
    const int table = lua_gettop(lua_);
    if (table > checked_) luaL_checkstack(lua_, 8, "tables");
    checked_ = std::max(checked_, table);
    if (shared) share();
    for (int key = 1; key <= items; ++key) {
      if (!push(depth)) return trouble_.under_integer(key);
      lua_rawseti(lua_, -2, key);
    }
    if (items != 0) fields = take_count(2 * least_value);
    for (; fields != 0; --fields) {
      if (!push_key()) return false;
      if (!push(depth)) return trouble_.under_key(lua_, table + 1);
      lua_rawset(lua_, -3);
    }
    return true;
  }

  lua_State* lua_;
  const std::byte* at_;
  const std::byte* end_;
  detail::Reader in_;
  bool narrow_;
  bool remembers_keys_;
  Trouble& trouble_;
  KeyBytes keys_[remembered_keys]{};
  int shared_ = 0;
  /// The highest stack index that is known to have room above it.
  int checked_ = 0;
};

}  // namespace

Result decode(lua_State* lua, const Document& document, const DecodeOptions& options) {
  Trouble trouble;
  const Extent values = document.values();
  if (document.fault() != Cause::none || values.end() > document.resident().size()) {
    Result result;
    detail::report_fault(document.fault() != Cause::none ? document.fault() : Cause::buffer_too_small,
                         result);
    return result;
  }
  bool whole = false;
  const bool ran = protect(lua, options.into, 0, 1, [&] {
    whole = is_lua_record(document) ? Reading{lua, document.resident().subspan(values.at, values.size),
                                              options.integer_bits, trouble}
                                          .run()
                                    : push_foreign(lua, document, options.integer_bits, trouble);
    return whole ? 1 : 0;
  });
  if (whole) return {.status = Status::loaded, .cause = Cause::none, .detail = {}};
  if (ran) {
    lua_pop(lua, 1);
  } else {
    trouble.fail(Status::incompatible, Cause::out_of_memory);
  }
  return trouble.result(options.name);
}

}  // namespace memcard::lua
