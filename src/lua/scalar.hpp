#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>

#include "lua/format.hpp"

namespace memcard::lua {

/// A key, or a value that holds no others, on its way into a record.
struct Scalar {
  Tag tag = Tag::nil;
  /// Of a text.
  std::uint32_t size = 0;
  /// A number's bits, or a text's address.
  std::uint64_t bits = 0;

  static Scalar of_boolean(bool truth) { return {Tag::boolean, 0, truth ? 1U : 0U}; }
  static Scalar of_integer(std::int64_t number) {
    return {std::in_range<std::int32_t>(number) ? Tag::i32 : Tag::i64, 0, static_cast<std::uint64_t>(number)};
  }
  /// NaNs are all alike to a script, so they get one pattern.
  static Scalar of_float(double number) {
    return {Tag::f64, 0, number != number ? 0x7FF8ULL << 48U : std::bit_cast<std::uint64_t>(number)};
  }
  /// Borrows the text. One that is too long for a record stays too long.
  static Scalar of_text(std::string_view text) {
    return {Tag::text, static_cast<std::uint32_t>(std::min(text.size(), limits::record_bytes)),
            std::bit_cast<std::uintptr_t>(text.data())};
  }

  [[nodiscard]] bool is_integer() const { return tag == Tag::i32 || tag == Tag::i64; }
  [[nodiscard]] std::int64_t integer() const { return static_cast<std::int64_t>(bits); }
  [[nodiscard]] double number() const { return std::bit_cast<double>(bits); }
  [[nodiscard]] std::string_view text() const {
    return {std::bit_cast<const char*>(static_cast<std::uintptr_t>(bits)), size};
  }

  /// `write` may touch this many bytes.
  [[nodiscard]] std::size_t room() const { return std::size_t{size} + 9; }

  std::byte* write(std::byte* at) const {
    *at++ = static_cast<std::byte>(tag);
    if (tag == Tag::text) {
      at = write_length(at, size);
      detail::copy_bytes(at, text().data(), size);
      return at + size;
    }
    detail::store_little_endian(at, bits);
    return at + width(tag);
  }

  static std::byte* write_length(std::byte* at, std::size_t length) {
    *at = static_cast<std::byte>(std::min(length, detail::long_length));
    if (length < detail::long_length) return at + 1;
    detail::store_little_endian(at + 1, static_cast<std::uint32_t>(length));
    return at + 5;
  }
};

/// The order of keys in a record.
inline bool operator<(const Scalar& a, const Scalar& b) {
  if (a.tag == Tag::text && b.tag == Tag::text) return a.text() < b.text();
  if (a.is_integer() && b.is_integer()) return a.integer() < b.integer();
  if (a.tag != b.tag) return a.tag < b.tag;
  return a.tag == Tag::f64 ? a.number() < b.number() : a.bits < b.bits;
}

}  // namespace memcard::lua
