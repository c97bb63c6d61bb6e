#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "memcard/detail/codec/choose.hpp"

namespace memcard {

/// One `T` for each named enumerator. It is stored by name, so it follows enumerators that are reordered,
/// added or renamed, which a plain array cannot.
template <class Enum, class T>
struct EnumArray {
  static constexpr std::size_t count = detail::enumerators<Enum>.size();
  static_assert(count != 0, "memcard: an EnumArray needs an enum with named values between -128 and 255");

  /// In the order of the enumerators' values.
  std::array<T, count> values{};

  [[nodiscard]] static constexpr bool contains(Enum key) { return position(key) != count; }
  /// Ends the program unless `contains(key)`.
  constexpr T& operator[](Enum key) { return values[checked(key)]; }
  constexpr const T& operator[](Enum key) const { return values[checked(key)]; }
  /// The key of `values[index]`.
  [[nodiscard]] static constexpr Enum key(std::size_t index) {
    return static_cast<Enum>(detail::enumerators<Enum>[index].value);
  }

  [[nodiscard]] static constexpr std::size_t size() { return count; }
  constexpr auto begin() { return values.begin(); }
  constexpr auto end() { return values.end(); }
  [[nodiscard]] constexpr auto begin() const { return values.begin(); }
  [[nodiscard]] constexpr auto end() const { return values.end(); }

  friend bool operator==(const EnumArray&, const EnumArray&) = default;

 private:
  static constexpr int lowest = detail::enumerators<Enum>.front().value;
  static constexpr auto positions = [] {
    std::array<std::uint16_t, static_cast<std::size_t>(detail::enumerators<Enum>.back().value - lowest + 1)>
        table{};
    table.fill(count);
    for (std::uint16_t i = 0; i < count; ++i)
      table[static_cast<std::size_t>(detail::enumerators<Enum>[i].value - lowest)] = i;
    return table;
  }();

  static constexpr std::size_t position(Enum key) {
    const auto offset = static_cast<std::uint64_t>(key) - static_cast<std::uint64_t>(lowest);
    if constexpr (positions.size() == count) return offset < count ? static_cast<std::size_t>(offset) : count;
    return offset < positions.size() ? positions[static_cast<std::size_t>(offset)] : count;
  }
  static constexpr std::size_t checked(Enum key) {
    if (!contains(key)) std::abort();
    return position(key);
  }
};

namespace detail {

/// A struct with a field for each enumerator.
template <class Enum, class T>
struct Codec<EnumArray<Enum, T>> {
  using Array = EnumArray<Enum, T>;
  using Values = Codec<decltype(Array::values)>;

  static constexpr std::size_t min_size = Values::min_size;
  static constexpr std::size_t max_size = Values::max_size;
  static constexpr bool flat = Values::flat;
  static constexpr Problem problem = Values::problem;

  static std::byte* write(std::byte* at, const Array& array, Writer& out, unsigned depth) {
    return Values::write(at, array.values, out, depth);
  }
  static const std::byte* read(const std::byte* at, Array& array, Reader& in, unsigned depth) {
    return Values::read(at, array.values, in, depth);
  }
  static constexpr Shape shape() {
    return annotated<Enum>({.kind = Kind::structure,
                            .count = Array::count,
                            .entries = enumerator_entries<Enum, shape_of<T>>.data()});
  }
  static constexpr Access access() { return {migrate_fields, sizeof(Array), open, children.data()}; }

 private:
  static constexpr std::array<const Access*, Array::count> children = [] {
    std::array<const Access*, Array::count> all{};
    all.fill(&AccessTo<T>::value);
    return all;
  }();

  static void* open(void* object, std::size_t index) { return &static_cast<Array*>(object)->values[index]; }
};

}  // namespace detail
}  // namespace memcard
