#pragma once

#include <utility>

#include "memcard/detail/codec/core.hpp"

namespace memcard::detail {

/// `std::optional` and `std::unique_ptr`, which are stored alike.
template <class T, class Element, bool OnHeap>
struct OptionalCodec {
  static constexpr std::size_t min_size = 1;
  static constexpr std::size_t max_size = [] {
    if constexpr (OnHeap) {
      return unbounded;
    } else {
      return capped(1 + Codec<Element>::max_size);
    }
  }();
  static constexpr bool flat = false;
  static constexpr Problem problem = OnHeap && std::is_polymorphic_v<Element> && !std::is_final_v<Element>
                                         ? Problem::polymorphic
                                         : Codec<Element>::problem;

  static std::byte* write(std::byte* at, const T& value, Writer& out, unsigned depth) {
    std::byte* const item = out.put_length(at, value ? 1 : 0, Codec<Element>::min_size);
    if (item == nullptr) return at;
    return value ? Codec<Element>::write(item, *value, out, depth + 1) : item;
  }

  static const std::byte* read(const std::byte* at, T& value, Reader& in, unsigned depth) {
    const auto flag = static_cast<std::size_t>(*at++);
    if (flag > 1) in.fail();
    auto* const element =
        static_cast<Element*>(open(&value, flag == 1 && in.claim(Codec<Element>::min_size) ? 1 : 0));
    return element == nullptr ? at : Codec<Element>::read(at, *element, in, depth + 1);
  }

  static constexpr Shape shape() { return {.kind = Kind::optional, .element = shape_of<Element>}; }
  static constexpr Access access() { return {migrate_optional, sizeof(T), open, accesses_to<Element>}; }

 private:
  static void* open(void* object, std::size_t present) {
    T& value = *static_cast<T*>(object);
    if (present == 0) {
      value.reset();
      return nullptr;
    }
    if constexpr (OnHeap) {
      if (!value) value.reset(new Element());
    } else {
      if (!value) value.emplace();
    }
    return const_cast<std::remove_const_t<Element>*>(__builtin_addressof(*value));
  }
};

template <class T, class Indices, class... Alternatives>
struct VariantCodec;

template <class T, std::size_t... Index, class... Alternatives>
struct VariantCodec<T, std::index_sequence<Index...>, Alternatives...> {
  static_assert(sizeof...(Index) <= 256, "memcard: a variant can have up to 256 alternatives");

  static constexpr std::size_t min_size = 1;
  static constexpr std::size_t max_size = [] {
    std::size_t largest = 0;
    for (const std::size_t size : {Codec<Alternatives>::max_size...})
      largest = size > largest ? size : largest;
    return capped(1 + largest);
  }();
  static constexpr bool flat = false;
  static constexpr Problem problem = ProblemIn<Alternatives...>::value;

  static std::byte* write(std::byte* at, const T& value, Writer& out, unsigned depth) {
    const auto write_one = [&]<class Alternative>(const Alternative& held) {
      std::byte* const moved = out.claim(at, Codec<Alternative>::min_size);
      if (moved == nullptr) return true;
      *moved = static_cast<std::byte>(value.index());
      at = Codec<Alternative>::write(moved + 1, held, out, depth + 1);
      return true;
    };
    if (!((value.index() == Index && write_one(*get_if<Index>(&value))) || ...)) out.fail(Cause::malformed);
    return at;
  }

  static const std::byte* read(const std::byte* at, T& value, Reader& in, unsigned depth) {
    const auto index = static_cast<std::size_t>(*at++);
    const auto read_one = [&]<class Alternative>(Alternative& held) {
      at = Codec<Alternative>::read(at, held, in, depth + 1);
      return true;
    };
    if (!((index == Index && in.claim(Codec<Alternatives>::min_size) && read_one(hold<Index>(value))) || ...))
      in.fail();
    return at;
  }

  static constexpr Shape shape() {
    return {.kind = Kind::variant, .count = sizeof...(Index), .entries = entries};
  }
  static constexpr Access access() {
    return {migrate_variant, sizeof(T), open, accesses_to<Alternatives...>};
  }

 private:
  static constexpr ShapeEntry entries[sizeof...(Index)] = {{.type = shape_of<Alternatives>}...};

  template <std::size_t I>
  static auto& hold(T& value) {
    return value.index() == I ? *get_if<I>(&value) : value.template emplace<I>();
  }

  static void* open(void* object, std::size_t index) {
    void* held = nullptr;
    static_cast<void>(
        ((index == Index && (held = __builtin_addressof(hold<Index>(*static_cast<T*>(object))), true)) ||
         ...));
    return held;
  }
};

}  // namespace memcard::detail
