#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>

#include "memcard/notes.hpp"

namespace memcard {

/// Stores a union, a packed struct or bit-fields as the bytes that they have in memory. Those bytes depend
/// on the compiler and the byte order, and do not follow changes to `T`.
template <class T>
struct Raw {
  static_assert(std::is_trivially_copyable_v<T>, "memcard: Raw<T> needs a trivially copyable T");
  using Image = std::array<std::byte, sizeof(T)>;

  T value{};

  T* operator->() { return &value; }
  const T* operator->() const { return &value; }
  T& operator*() { return value; }
  const T& operator*() const { return value; }

  static constexpr auto memcard_notes(Type<Raw> /*type*/) { return stored_as(to_image, from_image); }

 private:
  static Image to_image(const Raw& raw) {
    Raw copy;
    std::memcpy(static_cast<void*>(&copy), &raw, sizeof copy);
#ifdef __has_builtin
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(&copy.value);
#endif
#endif
    Image image;
    std::memcpy(image.data(), &copy.value, image.size());
    return image;
  }
  static Raw from_image(const Image& image) {
    Raw raw;
    std::memcpy(static_cast<void*>(&raw.value), image.data(), image.size());
    return raw;
  }
};

}  // namespace memcard
