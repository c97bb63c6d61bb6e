#pragma once

#include <cstdint>
#include <cstring>

#include "memcard/detail/record_type.hpp"

/// A Lua table as an ordinary typed record; docs/lua.md gives the schema. This needs no Lua.
namespace memcard::lua {

/// The alternatives of a value. Those before `table` are also a key's, and keys are sorted in this order,
/// with all integers together.
enum class Tag : std::uint8_t { boolean, i32, i64, f64, text, table, shared, reference, nil };

inline constexpr std::uint8_t widths[] = {1, 4, 8, 8, 0, 0, 0, 4, 1};

/// How many bytes follow the tag; 0 for a text and a table, whose sizes vary.
constexpr std::size_t width(Tag tag) { return widths[static_cast<std::size_t>(tag)]; }

namespace shapes {

using detail::Shape;
using detail::ShapeEntry;

template <Kind Sort>
constexpr Shape simple() {
  return {.kind = Sort};
}

constexpr Shape value();
constexpr Shape key();
constexpr Shape table();
constexpr Shape shared();

template <const auto& Entries>
constexpr Shape named(Kind kind, std::string_view name, std::size_t count = std::size(Entries)) {
  return {.kind = kind, .count = count, .entries = Entries, .name = name};
}

inline constexpr ShapeEntry pair_entries[] = {{"0", key}, {"1", value}};
constexpr Shape pair() { return named<pair_entries>(Kind::tuple, "pair"); }
constexpr Shape items() { return {.kind = Kind::list, .element = value}; }
constexpr Shape fields() { return {.kind = Kind::map, .element = pair}; }

inline constexpr ShapeEntry table_entries[] = {{"items", items}, {"fields", fields}};
inline constexpr ShapeEntry shared_entries[] = {{"table", table}};
inline constexpr ShapeEntry reference_entries[] = {{"index", simple<Kind::u32>}};
inline constexpr ShapeEntry nil_entries[] = {{}};
constexpr Shape table() { return named<table_entries>(Kind::structure, "table"); }
constexpr Shape shared() { return named<shared_entries>(Kind::structure, "shared"); }
constexpr Shape reference() { return named<reference_entries>(Kind::structure, "reference"); }
constexpr Shape nil() { return named<nil_entries>(Kind::structure, "nil", 0); }

inline constexpr ShapeEntry value_entries[] = {{.type = simple<Kind::boolean>},
                                               {.type = simple<Kind::i32>},
                                               {.type = simple<Kind::i64>},
                                               {.type = simple<Kind::f64>},
                                               {.type = simple<Kind::text>},
                                               {.type = table},
                                               {.type = shared},
                                               {.type = reference},
                                               {.type = nil}};
inline constexpr ShapeEntry key_entries[] = {value_entries[0], value_entries[1], value_entries[2],
                                             value_entries[3], value_entries[4]};
constexpr Shape value() { return named<value_entries>(Kind::variant, "value"); }
constexpr Shape key() { return named<key_entries>(Kind::variant, "key"); }

inline constexpr ShapeEntry root_entries[] = {{"lua", value}};

/// Stands for the record's type, which has no C++ form.
struct Root {};

}  // namespace shapes
}  // namespace memcard::lua

template <>
struct memcard::detail::Codec<memcard::lua::shapes::Root> {
  static constexpr Problem problem = Problem::none;
  static constexpr Shape shape() {
    return lua::shapes::named<lua::shapes::root_entries>(Kind::structure, "root");
  }
};

namespace memcard::lua {

inline constexpr Bytes record_head = detail::record_head<shapes::Root>;
inline constexpr Bytes record_schema = record_head.subspan(layout::header_size);

inline bool is_lua_record(const Document& document) {
  const Bytes schema = document.schema().bytes();
  return schema.size() == record_schema.size() &&
         std::memcmp(schema.data(), record_schema.data(), schema.size()) == 0;
}

/// The type of a `HeapBuffer` that holds a whole Lua record, or nothing. Any other record is `incompatible`.
extern const detail::RecordType record_type;

}  // namespace memcard::lua
