#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include "memcard/detail/names.hpp"

/// Finds the enumerators of an enum by asking the compiler to print its values, 64 at a time.
namespace memcard::detail {

template <class Enum>
concept FixedEnum = requires { Enum{std::underlying_type_t<Enum>{}}; };

template <class Enum>
constexpr auto stored_number_of() {
  using Underlying = std::underlying_type_t<Enum>;
  if constexpr (!FixedEnum<Enum>) {
    // The compiler chooses this enum's width, so the file does not follow it.
    return std::conditional_t<sizeof(Enum) <= 4, std::int32_t, std::int64_t>{};
  } else if constexpr (std::is_same_v<Underlying, bool> || std::is_same_v<Underlying, char>) {
    return std::uint8_t{};
  } else {
    return Underlying{};
  }
}

/// The integer type in which an enum is stored.
template <class Enum>
using EnumNumber = decltype(stored_number_of<Enum>());

// A cast past an unfixed enum's range is no constant expression, but the same bits are.
template <class Enum, int Value>
inline constexpr Enum enum_from_bits =
    __builtin_bit_cast(Enum, static_cast<std::underlying_type_t<Enum>>(Value));

inline constexpr int block_size = 64;
inline constexpr int lowest_block = -2;
inline constexpr int last_certain_block = 3;
inline constexpr int highest_block = 63;

template <class Enum, int Block, int... Offsets>
constexpr std::array<std::string_view, block_size> names_in_block(std::integer_sequence<int, Offsets...>) {
  using Underlying = std::underlying_type_t<Enum>;
  using Range = std::conditional_t<FixedEnum<Enum>, EnumNumber<Enum>, Underlying>;
  constexpr int first = Block * block_size;
  constexpr bool two_values = std::is_same_v<Underlying, bool>;
  if constexpr (two_values && Block == 0) {
    const auto two = enumerator_names<2>(value_signature<Enum{false}, Enum{true}>().arguments());
    return {two[0], two[1]};
  } else if constexpr (two_values || (first < 0 && std::is_unsigned_v<Range>) ||
                       static_cast<int>(static_cast<Range>(first)) != first) {
    return {};
  } else if constexpr (FixedEnum<Enum>) {
    return enumerator_names<block_size>(value_signature<static_cast<Enum>(first + Offsets)...>().arguments());
  } else {
    // One at a time, since clang refuses such values in a pack.
    return {enumerator_name(one_value_signature<enum_from_bits<Enum, first + Offsets>>())...};
  }
}

template <class Enum, int Block>
inline constexpr auto enum_block = names_in_block<Enum, Block>(std::make_integer_sequence<int, block_size>{});

struct Enumerator {
  std::string_view name;
  int value;
};

/// Visits the named values from -128 to 255, and on to 4,095 for as long as each 64 of them hold a name.
template <class Enum, int Block = lowest_block, class Visitor>
constexpr void visit_enumerators(Visitor visit) {
  constexpr auto& names = enum_block<Enum, Block>;
  constexpr std::uint64_t named = [] {
    std::uint64_t bits = 0;
    for (unsigned i = 0; i < block_size; ++i) bits |= enum_block<Enum, Block>[i].empty() ? 0 : 1ULL << i;
    return bits;
  }();
  for (unsigned i = 0; i < block_size && (named >> i) != 0; ++i) {
    if (((named >> i) & 1U) != 0) visit(Enumerator{names[i], Block * block_size + static_cast<int>(i)});
  }
  if constexpr (Block < last_certain_block || (named != 0 && Block < highest_block)) {
    visit_enumerators<Enum, Block + 1>(visit);
  }
}

/// In the order of their values.
template <class Enum>
inline constexpr auto enumerators = [] {
  constexpr std::size_t count = [] {
    std::size_t found = 0;
    visit_enumerators<Enum>([&](Enumerator) { ++found; });
    return found;
  }();
  std::array<Enumerator, count> all{};
  std::size_t next = 0;
  visit_enumerators<Enum>([&](Enumerator one) { all[next++] = one; });
  return all;
}();

}  // namespace memcard::detail
