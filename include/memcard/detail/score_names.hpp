#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

namespace memcard::detail {

template <class T>
inline constexpr bool is_char_array = false;
template <std::size_t Size>
inline constexpr bool is_char_array<char[Size]> = true;
template <std::size_t Size>
inline constexpr bool is_char_array<std::array<char, Size>> = true;

template <class Entry>
concept HasNameArray = is_char_array<decltype(Entry::name)>;

template <class Name>
constexpr std::string_view name_text(const Name& name) {
  if constexpr (is_char_array<Name>) {
    std::size_t size = 0;
    while (size < std::size(name) && name[size] != '\0') ++size;
    return {std::data(name), size};
  } else if constexpr (std::is_pointer_v<Name>) {
    return name == nullptr ? std::string_view{} : std::string_view{name};
  } else {
    return name;
  }
}

/// Fills all of `out` but its terminator. A cut never splits a UTF-8 character.
constexpr void copy_name(std::string_view text, std::span<char> out, char padding) {
  std::size_t size = text.size() < out.size() ? text.size() : out.size() - 1;
  while (size != 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80) --size;
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = i < size ? text[i] : padding;
  out.back() = '\0';
}

/// Control characters and `|`, which parts the columns of a text score table, count as spaces.
constexpr bool is_blank_in_name(char c) {
  return static_cast<unsigned char>(c) <= ' ' || c == '|' || c == '\x7F';
}

constexpr void normalise_name(std::string_view text, std::span<char> out) {
  while (!text.empty() && is_blank_in_name(text.front())) text.remove_prefix(1);
  copy_name(text, out, ' ');
  for (char& c : out.first(out.size() - 1)) {
    if (is_blank_in_name(c)) c = ' ';
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
}

}  // namespace memcard::detail
