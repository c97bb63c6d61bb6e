#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace memcard {

/// Text that appends into storage of its own and cuts what does not fit. See `Text`.
class TextBase : public std::string_view {
 public:
  TextBase(const TextBase&) = delete;
  TextBase& operator=(const TextBase&) = delete;

  [[nodiscard]] const char* c_str() const { return data(); }
  operator std::string() const { return {data(), size()}; }

  void clear() { truncate(0); }
  void truncate(std::size_t length);
  TextBase& append(std::string_view text);
  TextBase& append_number(std::uint32_t number);
  /// Appends text that came from a file or a player, with `?` for each control character.
  TextBase& append_printable(std::string_view text);

 protected:
  TextBase(char* storage, std::size_t capacity) : std::string_view{storage, storage}, capacity_{capacity} {
    storage[0] = '\0';
  }
  ~TextBase() = default;

 private:
  std::size_t capacity_;
};

/// A `std::string_view` that owns up to `Capacity` characters and never allocates.
template <std::size_t Capacity>
class Text : public TextBase {
 public:
  Text() : TextBase{storage_, Capacity} {}
  explicit Text(std::string_view text) : Text{} { append(text); }
  Text(const Text& other) : Text{} { append(other); }
  Text& operator=(const Text& other) {
    if (this != &other) {
      clear();
      append(other);
    }
    return *this;
  }
  ~Text() = default;

 private:
  char storage_[Capacity + 1];
};

}  // namespace memcard
