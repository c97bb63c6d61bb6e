#include "lua/foreign.hpp"

#include <bit>

namespace memcard::lua {
namespace {

class Reading {
 public:
  Reading(lua_State* lua, const Document& document, int integer_bits, Trouble& trouble)
      : lua_{lua},
        schema_{document.schema()},
        in_{document},
        narrow_{integer_bits < 64},
        trouble_{trouble},
        values_left_{100'000 + std::uint64_t{16} * document.size()} {}

  bool run() { return push(schema_.root(), 0) && (in_.remaining() == 0 || trouble_.malformed()); }

 private:
  bool sound() {
    if (in_.fault() == Cause::too_deep) return trouble_.fail(Status::incompatible, Cause::too_deep);
    return in_.good() || trouble_.malformed();
  }

  bool push(TypeId type, unsigned depth) {
    // A schema can make one byte stand for thousands of nested tables.
    if (values_left_-- == 0) in_.fail(Cause::too_deep);
    if (!in_.within_nesting(depth)) return sound();
    luaL_checkstack(lua_, 4, "tables");
    return push_node(schema_.node(type), depth + 1) && sound();
  }

  bool push_node(const Schema::Node& node, unsigned depth) {
    switch (node.kind) {
      case Kind::invalid: return trouble_.malformed();
      case Kind::boolean: lua_pushboolean(lua_, in_.number(Kind::u8) != 0 ? 1 : 0); return true;
      case Kind::character: return push_characters(1, false);
      case Kind::f32:
        return push_real(std::bit_cast<float>(static_cast<std::uint32_t>(in_.number(node.kind))));
      case Kind::f64: return push_real(std::bit_cast<double>(in_.number(node.kind)));
      case Kind::duration:
      case Kind::time: return push_seconds();
      case Kind::enumeration: return push_enum(node);
      case Kind::structure:
      case Kind::tuple: return push_fields(node, depth);
      case Kind::variant: return push_variant(node, depth);
      case Kind::bits: return push_bits(node.count);
      case Kind::optional:
        if (in_.choice(2) != 0) return push(node.element, depth);
        lua_pushnil(lua_);
        return true;
      default:
        return is_integer(node.kind) ? push_whole(node.kind, in_.number(node.kind))
                                     : push_sequence(node, depth);
    }
  }

  bool push_real(double number) { return push_float(lua_, number) || trouble_.too_wide(); }

  bool push_whole(Kind kind, std::uint64_t bits) {
    const auto number = static_cast<std::int64_t>(bits);
    const bool fits = (is_signed(kind) || number >= 0) && (!narrow_ || std::in_range<std::int32_t>(number));
    return (fits && push_integer(lua_, number)) || trouble_.too_wide();
  }

  bool push_seconds() {
    const std::uint64_t seconds = in_.number(Kind::i64);
    const auto nanoseconds = static_cast<double>(in_.number(Kind::u32));
    const auto whole = static_cast<std::int64_t>(seconds);
    if (whole == INT64_MAX || whole == INT64_MIN) return push_real(whole > 0 ? HUGE_VAL : -HUGE_VAL);
    return nanoseconds == 0 ? push_whole(Kind::i64, seconds)
                            : push_real(static_cast<double>(whole) + nanoseconds / 1e9);
  }

  bool push_enum(const Schema::Node& node) {
    const auto kind = static_cast<Kind>(node.element);
    if (node.element >= first_node || !is_number(kind)) return trouble_.malformed();
    const std::uint64_t bits = in_.number(kind);
    const std::string_view label = schema_.enumerator(node, static_cast<std::int64_t>(bits));
    if (label.empty()) return push_whole(kind, bits);
    push_text(lua_, label);
    return true;
  }

  bool push_characters(std::size_t size, bool terminated) {
    const std::size_t start = in_.at();
    in_.advance(size);
    if (!sound()) return false;
    const std::string_view text{reinterpret_cast<const char*>(in_.document().resident().data()) + start,
                                size};
    push_text(lua_, terminated ? text.substr(0, text.find('\0')) : text);
    return true;
  }

  bool push_fields(const Schema::Node& node, unsigned depth) {
    if (node.count == 0) in_.advance(1);
    lua_newtable(lua_);
    for (std::uint32_t i = 0, at = node.entries; i < node.count; ++i) {
      const Schema::Entry entry = schema_.next_entry(at);
      const bool named = node.kind == Kind::structure;
      named ? push_text(lua_, entry.name) : push_number(lua_, i + 1);
      if (!push(entry.type, depth)) return named ? trouble_.under(entry.name) : trouble_.under_integer(i + 1);
      lua_rawset(lua_, -3);
    }
    return true;
  }

  bool push_variant(const Schema::Node& node, unsigned depth) {
    const Schema::Entry held = schema_.entry(node, in_.choice(node.count));
    lua_createtable(lua_, 0, 2);
    push_text(lua_, held.name);
    lua_setfield(lua_, -2, "type");
    if (!push(held.type, depth)) return trouble_.under("value");
    lua_setfield(lua_, -2, "value");
    return true;
  }

  bool push_bits(std::uint32_t count) {
    if (count == 0) in_.advance(1);
    lua_newtable(lua_);
    std::uint64_t byte = 0;
    for (std::uint32_t bit = 0; bit < count && in_.good(); ++bit) {
      if (bit % 8 == 0) byte = in_.number(Kind::u8);
      lua_pushboolean(lua_, static_cast<int>(byte >> (bit % 8) & 1U));
      lua_rawseti(lua_, -2, static_cast<int>(bit + 1));
    }
    return true;
  }

  /// A map whose keys Lua compares by value becomes a table with those keys; any other, a list of pairs.
  bool push_sequence(const Schema::Node& node, unsigned depth) {
    const Cursor::Length length = in_.length(node);
    const Schema::Node element = schema_.node(node.element);
    if (element.kind == Kind::character && (node.kind == Kind::text || node.kind == Kind::array))
      return push_characters(length.stored, node.kind == Kind::array);
    lua_newtable(lua_);
    if (node.kind == Kind::map && element.kind == Kind::tuple && element.count == 2) {
      const TypeId key = schema_.entry(element, 0).type;
      const Kind kind = schema_.node(key).kind;
      if (is_integer(kind) || kind == Kind::text || kind == Kind::enumeration || kind == Kind::character ||
          kind == Kind::boolean)
        return fill_map(length.used, key, schema_.entry(element, 1).type, depth);
    }
    for (std::uint32_t i = 1; i <= length.used; ++i) {
      if (!push(node.element, depth)) return trouble_.under_integer(i);
      lua_rawseti(lua_, -2, static_cast<int>(i));
    }
    in_.skip(node.element, length.stored - length.used, depth);
    return true;
  }

  bool fill_map(std::uint32_t count, TypeId key, TypeId value, unsigned depth) {
    const int table = lua_gettop(lua_);
    for (; count != 0; --count) {
      if (!push(key, depth)) return false;
      if (!push(value, depth)) return trouble_.under_key(lua_, table + 1);
      lua_rawset(lua_, table);
    }
    return true;
  }

  lua_State* lua_;
  const Schema& schema_;
  Cursor in_;
  bool narrow_;
  Trouble& trouble_;
  std::uint64_t values_left_;
};

}  // namespace

bool push_foreign(lua_State* lua, const Document& document, int integer_bits, Trouble& trouble) {
  return Reading{lua, document, integer_bits, trouble}.run();
}

}  // namespace memcard::lua
