#include "story_compiler/spelling.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "story/key.hpp"

namespace memcard::story::detail {
namespace {

// No-break, figure, thin, narrow no-break, zero-width and ideographic spaces, and a byte-order mark.
constexpr std::string_view spaces[] = {"\xC2\xA0",     "\xE2\x80\x87", "\xE2\x80\x89", "\xE2\x80\xAF",
                                       "\xE2\x80\x8B", "\xE3\x80\x80", "\xEF\xBB\xBF"};
// U+2010 to U+2015, the minus sign, a bullet and the full-width hyphen.
constexpr std::string_view dashes[] = {"-",
                                       "\xE2\x80\x90",
                                       "\xE2\x80\x91",
                                       "\xE2\x80\x92",
                                       "\xE2\x80\x93",
                                       "\xE2\x80\x94",
                                       "\xE2\x80\x95",
                                       "\xE2\x88\x92",
                                       "\xE2\x80\xA2",
                                       "\xEF\xBC\x8D"};
constexpr std::string_view quotes[] = {"\"", "\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E"};

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\f'; }

std::size_t prefix_length(std::string_view text, std::span<const std::string_view> prefixes) {
  if (text.empty()) return 0;
  for (const std::string_view prefix : prefixes) {
    if (text.front() == prefix.front() && text.starts_with(prefix)) return prefix.size();
  }
  return 0;
}

std::size_t suffix_length(std::string_view text, std::span<const std::string_view> suffixes) {
  const auto found = std::ranges::find_if(suffixes, [text](auto suffix) { return text.ends_with(suffix); });
  return found == suffixes.end() ? 0 : found->size();
}

std::size_t space_length(std::string_view text) {
  if (text.empty()) return 0;
  return is_ascii(text.front()) ? static_cast<std::size_t>(is_blank(text.front()))
                                : prefix_length(text, spaces);
}

/// The bytes of the printable character, beyond ASCII, that `text` starts with, or zero.
std::size_t sequence_length(std::string_view text) {
  const auto byte = [text](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
  };
  const unsigned lead = byte(0);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const unsigned low = lead == 0xC2 || lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  bool good = byte(1) >= low && byte(1) <= high;
  for (std::size_t at = 2; at < length; ++at) good &= (byte(at) & 0xC0U) == 0x80;
  return good ? length : 0;
}

constexpr std::size_t longest_guess = 48;

struct Letters {
  explicit Letters(std::string_view text) {
    while (!text.empty() && size < longest_guess) codes[size++] = take_folded(text);
  }
  std::array<std::uint32_t, longest_guess> codes{};
  std::size_t size = 0;
};

/// Letters added, dropped, changed, or swapped with a neighbour.
std::size_t count_slips(const Letters& one, const Letters& other) {
  std::array<std::array<std::size_t, longest_guess + 1>, 3> rows{};
  for (std::size_t j = 0; j <= other.size; ++j) rows[0][j] = j;
  for (std::size_t i = 1; i <= one.size; ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= other.size; ++j) {
      const std::size_t change = one.codes[i - 1] == other.codes[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && one.codes[i - 1] == other.codes[j - 2] &&
          one.codes[i - 2] == other.codes[j - 1]) {
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
      }
    }
  }
  return rows[one.size % 3][other.size];
}

}  // namespace

std::string_view trim_front(std::string_view text) {
  while (const std::size_t length = space_length(text)) text.remove_prefix(length);
  return text;
}

std::string_view trim(std::string_view text) {
  text = trim_front(text);
  while (!text.empty()) {
    const std::size_t length =
        is_ascii(text.back()) ? static_cast<std::size_t>(is_blank(text.back())) : suffix_length(text, spaces);
    if (length == 0) break;
    text.remove_suffix(length);
  }
  return text;
}

std::string_view take_word(std::string_view& text) {
  std::size_t length = 0;
  while (length < text.size() && space_length(text.substr(length)) == 0) ++length;
  const std::string_view word = text.substr(0, length);
  text = trim_front(text.substr(length));
  return word;
}

std::size_t dash_length(std::string_view text) { return prefix_length(text, dashes); }
std::size_t quote_length(std::string_view text) { return prefix_length(text, quotes); }

std::string_view unquote(std::string_view text) {
  const std::size_t open = quote_length(text);
  const std::size_t close = open == 0 ? 0 : suffix_length(text.substr(open), quotes);
  return close == 0 ? text : text.substr(open, text.size() - open - close);
}

std::size_t find_unquoted(std::string_view text, char wanted) {
  bool inside = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!inside && text[at] == wanted) return at;
    if (quote_length(text.substr(at)) != 0) inside = !inside;
  }
  return npos;
}

std::size_t find_unprintable(std::string_view text) {
  unsigned char unusual = 0;
  for (const char byte : text)
    unusual |= static_cast<unsigned char>(static_cast<unsigned char>(byte - ' ') >= 0x5F);
  for (std::size_t at = 0; unusual != 0 && at < text.size();) {
    const char byte = text[at];
    const std::size_t length = is_ascii(byte)
                                   ? static_cast<std::size_t>((byte >= ' ' && byte != 0x7F) || byte == '\t')
                                   : sequence_length(text.substr(at));
    if (length == 0) return at;
    at += length;
  }
  return npos;
}

std::size_t name_length(std::string_view text) {
  std::size_t length = 0;
  for (; length < text.size(); ++length) {
    const char byte = text[length];
    const std::string_view rest = text.substr(length);
    const bool letter = is_ascii(byte) ? byte == '_' || (byte >= '0' && byte <= '9') ||
                                             ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z')
                                       : space_length(rest) + dash_length(rest) + quote_length(rest) == 0;
    if (!letter) break;
  }
  return length;
}

bool same_letters(std::string_view one, std::string_view other) {
  if (one.size() != other.size()) return false;
  if (one == other) return true;
  while (!one.empty() && !other.empty()) {
    if (take_folded(one) != take_folded(other)) return false;
  }
  return one.empty() && other.empty();
}

std::string_view shorten(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes != 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80) --bytes;
  return text.substr(0, bytes);
}

std::string quoted(std::string_view text) {
  const std::string_view start = shorten(text.substr(0, find_unprintable(text)), 60);
  return join("\"", start, start.size() < text.size() ? "...\"" : "\"");
}

Guess::Guess(std::string_view typed) : Guess{typed, std::min<std::size_t>(typed.size() / 3 + 1, 4)} {}

void Guess::offer(std::string_view name) {
  if (name.size() > typed_.size() + 3 * slips_ || typed_.size() > name.size() + 3 * slips_) return;
  const std::size_t slips = count_slips(Letters{typed_}, Letters{name});
  if (slips >= slips_ || slips >= name.size()) return;
  slips_ = slips;
  best_ = name;
}

std::string Guess::suggest(std::string_view otherwise) const {
  return best_.empty() ? std::string{otherwise} : join("did you mean ", best_, "?");
}

}  // namespace memcard::story::detail
