#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

#include "memcard/detail/codec/core.hpp"
#include "memcard/detail/short_copy.hpp"

namespace memcard::detail {

template <class Element>
inline std::byte* write_row(std::byte* at, const Element* row, std::size_t count, Writer& out,
                            unsigned depth) {
  if constexpr (Codec<Element>::flat) {
    copy_bytes(at, row, count * sizeof(Element));
    return at + count * sizeof(Element);
  } else {
    for (std::size_t i = 0; i < count; ++i) at = Codec<Element>::write(at, row[i], out, depth + 1);
    return at;
  }
}

template <class Element>
inline const std::byte* read_row(const std::byte* at, Element* row, std::size_t count, Reader& in,
                                 unsigned depth) {
  if constexpr (Codec<Element>::flat) {
    copy_bytes(static_cast<void*>(row), at, count * sizeof(Element));
    return at + count * sizeof(Element);
  } else {
    for (std::size_t i = 0; i < count; ++i) at = Codec<Element>::read(at, row[i], in, depth + 1);
    return at;
  }
}

/// A C array, a `std::array`, or any other type that is `Count` elements in a row.
template <class T, class Element, std::size_t Count>
struct ArrayCodec {
  static constexpr std::size_t filler = Count == 0 ? 1 : 0;
  static constexpr std::size_t min_size = capped(std::uint64_t{Codec<Element>::min_size} * Count + filler);
  static constexpr std::size_t max_size = capped(std::uint64_t{Codec<Element>::max_size} * Count + filler);
  static constexpr bool flat = Codec<Element>::flat && Count != 0 && sizeof(T) == min_size;
  static constexpr Problem problem = Codec<Element>::problem;

  static std::byte* write(std::byte* at, const T& value, Writer& out, unsigned depth) {
    if constexpr (Count == 0) *at++ = std::byte{};
    return write_row(at, std::data(value), Count, out, depth);
  }
  static const std::byte* read(const std::byte* at, T& value, Reader& in, unsigned depth) {
    return read_row(at + filler, std::data(value), Count, in, depth);
  }
  static constexpr Shape shape() {
    return {.kind = Kind::array, .count = Count, .element = shape_of<Element>};
  }
  static constexpr Access access() {
    return {migrate_sequence, sizeof(T), open, accesses_to<Element>, unchanged_reader<T>};
  }

 private:
  static void* open(void* object, std::size_t /*count*/) { return object; }
};

/// What all containers that are stored as a length and their elements share.
template <class Element, Kind Sort>
struct GrowingCodec {
  static constexpr std::size_t min_size = 1;
  static constexpr std::size_t max_size = unbounded;
  static constexpr bool flat = false;
  static constexpr Problem problem = Codec<Element>::problem;

  static constexpr Shape shape() { return {.kind = Sort, .element = shape_of<Element>}; }
};

/// `std::vector` and `std::basic_string`.
template <class T, Kind Sort, class Element = typename T::value_type>
struct VectorCodec : GrowingCodec<Element, Sort> {
  static std::byte* write(std::byte* at, const T& value, Writer& out, unsigned depth) {
    const Element* const row = value.data();
    const std::size_t count = value.size();
    std::byte* const items = out.put_length(at, count, Codec<Element>::min_size);
    return items == nullptr ? at : write_row(items, row, count, out, depth);
  }

  static const std::byte* read(const std::byte* at, T& value, Reader& in, unsigned depth) {
    const std::size_t count = in.take_length(at, Codec<Element>::min_size);
    value.clear();
    if constexpr (Sort == Kind::text) {
      // A new string gets just its size in one step, where growing one takes several calls.
      if (count > value.capacity()) {
        value = T(reinterpret_cast<const Element*>(at), count, value.get_allocator());
      } else {
        value.append(reinterpret_cast<const Element*>(at), count);
      }
      return at + count;
    } else if constexpr (std::is_trivially_copyable_v<Element>) {
      value.resize(count);
      return read_row(at, value.data(), count, in, depth);
    } else {
      // Filling each element as it is made touches the memory once.
      value.reserve(count);
      for (std::size_t i = 0; i < count; ++i)
        at = Codec<Element>::read(at, value.emplace_back(), in, depth + 1);
      return at;
    }
  }

  static constexpr Access access() {
    return {migrate_sequence, sizeof(T), open, accesses_to<Element>, unchanged_reader<T>};
  }

 private:
  static void* open(void* object, std::size_t count) {
    T& value = *static_cast<T*>(object);
    value.clear();
    value.resize(count);
    return value.data();
  }
};

/// Lists, deques, sets, maps and `std::vector<bool>`, which take one element at a time.
template <class T, Kind Sort, class Element>
struct NodeCodec : GrowingCodec<Element, Sort> {
  static std::byte* write(std::byte* at, const T& value, Writer& out, unsigned depth) {
    std::byte* const items = out.put_length(at, size_of(value), Codec<Element>::min_size);
    if (items == nullptr) return at;
    at = items;
    if constexpr (requires { typename T::hasher; }) {
      HeapBuffer starts;
      for (const auto& element : value) {
        const auto start = static_cast<std::uint32_t>(out.offset(at));
        if (!starts.append(std::as_bytes(std::span{&start, 1}))) out.fail(Cause::out_of_memory);
        at = Codec<Element>::write(at, element, out, depth + 1);
      }
      out.sort_items(starts, at);
    } else {
      for (const auto& element : value) at = Codec<Element>::write(at, element, out, depth + 1);
    }
    return at;
  }

  static const std::byte* read(const std::byte* at, T& value, Reader& in, unsigned depth) {
    const std::size_t count = in.take_length(at, Codec<Element>::min_size);
    value.clear();
    if constexpr (requires { value.reserve(count); }) value.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      const auto fill = [&](Element& element) { at = Codec<Element>::read(at, element, in, depth + 1); };
      if (!add(value, fill)) in.fail();
    }
    finish(value);
    return at;
  }

  static constexpr Access access() {
    return {migrate, sizeof(T), nullptr, accesses_to<Element>, unchanged_reader<T>};
  }

 private:
  static constexpr bool forward_only = requires(T& value) { value.before_begin(); };

  static std::size_t size_of(const T& value) {
    if constexpr (forward_only) {
      std::size_t count = 0;
      for ([[maybe_unused]] const auto& element : value) ++count;
      return count;
    } else {
      return value.size();
    }
  }

  /// False when the container already has the key.
  static bool add(T& value, auto fill) {
    if constexpr (forward_only) {
      fill(value.emplace_front());
      return true;
    } else {
      Element element = Element();
      fill(element);
      const std::size_t before = value.size();
      value.insert(value.end(), std::move(element));
      return value.size() != before;
    }
  }

  static void finish([[maybe_unused]] T& value) {
    if constexpr (forward_only) value.reverse();
  }

  static void migrate(Migration& migration, const Move& move) {
    T& value = *static_cast<T*>(move.object);
    value.clear();
    migrate_each(migration, move, [&](FunctionRef<void(void*)> fill) {
      return add(value, [&](Element& element) { fill(__builtin_addressof(element)); });
    });
    finish(value);
  }
};

}  // namespace memcard::detail
