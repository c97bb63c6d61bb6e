#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <type_traits>

#include "memcard/buffer.hpp"
#include "memcard/detail/endian.hpp"
#include "memcard/detail/function_ref.hpp"
#include "memcard/detail/shape.hpp"
#include "memcard/limits.hpp"
#include "memcard/status.hpp"

/// What the codecs of all types share. A codec has:
///
///     min_size, max_size   bounds on a value's stored size; `min_size` is at least 1
///     flat                 memory holds exactly the stored bytes
///     problem              why the type cannot be saved
///     write, read          straight-line code for a save whose schema is this build's
///     shape, access        the schema, and how a migration reaches into the type
///
/// Whoever calls `write` or `read` has set `min_size` bytes aside, so only values that grow check bounds.
namespace memcard::detail {

enum class Problem : std::uint8_t {
  none,
  pointer,
  shared,
  polymorphic,
  constant,
  platform_width,
  overlaid,
  unlisted
};

inline constexpr std::size_t unbounded = limits::record_bytes + 1;

constexpr std::size_t capped(std::uint64_t size) {
  return size < unbounded ? static_cast<std::size_t>(size) : unbounded;
}

/// A length is one byte or, from this value on, this byte and a `uint32_t`.
inline constexpr std::size_t long_length = 0xFF;

class Writer {
 public:
  /// Appends to `buffer`, which has its new size after `finish`.
  explicit Writer(Buffer& buffer) : buffer_{buffer}, spare_{usable() - buffer.size()} {}

  [[nodiscard]] std::byte* start() { return buffer_.data() + buffer_.size(); }

  /// Sets more bytes aside. Returns `at`, which moves when the buffer does, or null when there is no room.
  [[nodiscard]] std::byte* claim(std::byte* at, std::uint64_t size) {
    if (size > spare_) [[unlikely]]
      return grow(at, size);
    spare_ -= static_cast<std::size_t>(size);
    return at;
  }

  /// Claims `count` items and writes their number. Returns where they go, or null.
  [[nodiscard]] std::byte* put_length(std::byte* at, std::size_t count, std::size_t item_size) {
    const bool is_long = count >= long_length;
    at = claim(at, std::uint64_t{count} * item_size + (is_long ? 4 : 0));
    if (at == nullptr) [[unlikely]]
      return nullptr;
    *at = static_cast<std::byte>(is_long ? long_length : count);
    if (!is_long) [[likely]]
      return at + 1;
    store_little_endian(at + 1, static_cast<std::uint32_t>(count));
    return at + 5;
  }

  [[nodiscard]] std::size_t offset(const std::byte* at) const {
    return static_cast<std::size_t>(at - buffer_.data());
  }

  /// Sorts, by their bytes, the items that lie before `end` and start at the `uint32_t` offsets in `starts`.
  void sort_items(Bytes starts, const std::byte* end);

  void fail(Cause cause) { fault_ = cause; }

  [[nodiscard]] Cause finish(const std::byte* end) {
    if (fault_ == Cause::none) static_cast<void>(buffer_.resize(offset(end)));
    return fault_;
  }

 private:
  [[nodiscard]] std::size_t usable() const {
    return buffer_.capacity() < limits::record_bytes ? buffer_.capacity() : limits::record_bytes;
  }
  std::byte* grow(std::byte* at, std::uint64_t size);

  Buffer& buffer_;
  std::size_t spare_;
  Cause fault_ = Cause::none;
};

/// After a failure it gives only empty values, so that codecs need not stop.
class Reader {
 public:
  /// `spare` is how many bytes there are beyond the root's `min_size`.
  explicit Reader(std::size_t spare) : spare_{spare} {}

  [[nodiscard]] bool claim(std::uint64_t size) {
    if (size > spare_) [[unlikely]] {
      fail();
      return false;
    }
    spare_ -= static_cast<std::size_t>(size);
    return true;
  }

  /// Reads a length and claims that many items.
  [[nodiscard]] std::size_t take_length(const std::byte*& at, std::size_t item_size) {
    auto count = static_cast<std::uint32_t>(*at++);
    if (count == long_length) [[unlikely]] {
      if (!claim(4)) return 0;
      count = load_little_endian<std::uint32_t>(at);
      at += 4;
    }
    return claim(std::uint64_t{count} * item_size) ? count : 0;
  }

  void fail() {
    failed_ = true;
    spare_ = 0;
  }
  [[nodiscard]] bool read_exactly() const { return !failed_ && spare_ == 0; }

 private:
  std::size_t spare_;
  bool failed_ = false;
};

class Migration;
struct Access;

/// One stored value on its way into `object`.
struct Move {
  TypeId stored_type;
  Schema::Node stored;
  Schema::Node wanted;
  const Access* access;
  void* object;
};

/// How the table-driven reader reaches into one C++ type.
struct Access {
  /// Each kind has its own, so that firmware links only the ones that its structs use.
  void (*migrate)(Migration&, const Move&);
  std::size_t size;
  /// Gives the address of field or alternative `n`, or of `n` fresh elements in a row.
  void* (*open)(void* object, std::size_t n) = nullptr;
  const Access* const* children = nullptr;
};

void migrate_number(Migration& migration, const Move& move);
void migrate_time(Migration& migration, const Move& move);
void migrate_enum(Migration& migration, const Move& move);
void migrate_fields(Migration& migration, const Move& move);
void migrate_variant(Migration& migration, const Move& move);
void migrate_optional(Migration& migration, const Move& move);
void migrate_sequence(Migration& migration, const Move& move);
void migrate_bits(Migration& migration, const Move& move);
/// For containers that take one element at a time: `add` makes one, has it filled, and says if it went in.
void migrate_each(Migration& migration, const Move& move, FunctionRef<bool(FunctionRef<void(void*)>)> add);
/// Reports that the value just read cannot be held.
void refuse_value(Migration& migration);

template <class T>
constexpr auto choose_codec();

template <class T>
struct Codec : decltype(choose_codec<T>())::type {};

template <class T>
constexpr Shape shape_of() {
  return Codec<T>::shape();
}

template <class T>
struct AccessTo {
  static const Access value;
};

template <class T>
constinit const Access AccessTo<T>::value = Codec<T>::access();

template <class... Types>
inline constexpr const Access* accesses_to[sizeof...(Types) + 1] = {&AccessTo<Types>::value...};

template <class... Types>
struct ProblemIn {
  static constexpr Problem value = [] {
    for (const Problem problem : {Codec<Types>::problem..., Problem::none}) {
      if (problem != Problem::none) return problem;
    }
    return Problem::none;
  }();
};

/// Makes `object` new again, with no temporary, which a large struct would overflow the stack with.
template <class T>
void reset_object(T& object) noexcept {
  if constexpr (std::is_array_v<T>) {
    for (auto& element : object) reset_object(element);
  } else {
    object.~T();
    ::new (static_cast<void*>(__builtin_addressof(object))) T();
  }
}

}  // namespace memcard::detail
