#include "memcard/text.hpp"

#include <algorithm>
#include <cstring>

namespace memcard {

void TextBase::truncate(std::size_t length) {
  const_cast<char*>(data())[length] = '\0';
  std::string_view::operator=({data(), length});
}

TextBase& TextBase::append(std::string_view text) {
  const std::size_t count = std::min(text.size(), capacity_ - size());
  if (count != 0) std::memcpy(const_cast<char*>(data()) + size(), text.data(), count);
  truncate(size() + count);
  return *this;
}

TextBase& TextBase::append_number(std::uint32_t number) {
  // Counts by subtraction, because a Cortex-M0 would link a division routine for this alone.
  std::uint32_t powers[10] = {1};
  std::size_t digits = 1;
  for (; digits < 10 && powers[digits - 1] * 10 <= number; ++digits) powers[digits] = powers[digits - 1] * 10;
  while (digits-- != 0) {
    char digit = '0';
    for (; number >= powers[digits]; number -= powers[digits]) ++digit;
    append({&digit, 1});
  }
  return *this;
}

TextBase& TextBase::append_printable(std::string_view text) {
  unsigned char previous = 0;
  for (const char& character : text) {
    const auto code = static_cast<unsigned char>(character);
    const bool c1_control = previous == 0xC2 && code < 0xA0;
    if (c1_control) truncate(size() - 1);
    append(c1_control || code < 0x20 || code == 0x7F ? "?" : std::string_view{&character, 1});
    previous = code;
  }
  return *this;
}

}  // namespace memcard
