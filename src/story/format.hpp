#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "memcard/detail/endian.hpp"
#include "memcard/story/image.hpp"

/// The records of an image, as docs/story-format.md gives them. Each is a row of little-endian words.
namespace memcard::story::detail {

inline constexpr std::uint32_t image_magic = 0x5453434D;  // "MCST"
inline constexpr std::uint32_t image_version = 1;
inline constexpr std::size_t checksum_start = 8;
inline constexpr std::uint32_t none = 0xFFFFFFFF;

inline constexpr unsigned expression_stack = 16;
inline constexpr unsigned expression_words = 512;
inline constexpr std::uint32_t longest_name = 255;

/// Symbols stand in this order: sections, marks of once-only options, numbers and flags, texts and scenes.
enum class Kind : std::uint32_t { section, once, number, flag, text, scene };

struct Symbol {
  std::uint32_t key;  ///< zero for a mark that an option does not have
  Kind kind;
  std::uint32_t name;   ///< a literal
  std::uint32_t value;  ///< the default; for a section, the key of its first label
};

/// A section's statements are followed by an `Op::finish`, which `length` leaves out.
struct Section {
  std::uint32_t first;
  std::uint32_t length;
  std::uint32_t body;
  std::uint32_t called;
  std::uint32_t signs[2];  ///< its first and last own fingerprint, or zero
};

enum class Op : std::uint8_t {
  line,      ///< a: string; b: the speaker's length << 24 | the text's length
  decision,  ///< a: first item; b: count
  command,   ///< likewise; the first item is its name
  set,       ///< a: symbol; b: code
  set_text,  ///< a: symbol; b: text operand
  call,      ///< a: section; b: condition
  go,        ///< likewise
  scene,     ///< a: symbol; b: text operand
  delay,     ///< a: milliseconds
  wait,
  unless,  ///< a: statement; b: condition
  skip,    ///< a: statement; b: the `unless` that opened the block
  join,    ///< b: likewise
  leave,
  end,
  finish,
};

/// The low bits of a fingerprint say what sort of statement it is, for pairing it with a reworded one.
namespace print {
enum Sort : std::uint32_t { line, decision, effect, control };
inline constexpr std::uint32_t sort_bits = 0x03;
inline constexpr std::uint32_t shared_bit = 0x04;  ///< another section has the same statement
inline constexpr std::uint32_t voice_bits = 0x38;  ///< from the speaker, or the effect's target

constexpr std::uint32_t identity(std::uint32_t print) { return print & ~shared_bit; }
constexpr bool is_prose(std::uint32_t print) { return (print & sort_bits) <= decision; }
/// A line or an effect that no other section has. Menus and jumps turn up elsewhere too easily to count.
constexpr bool is_own(std::uint32_t print) {
  return (print & shared_bit) == 0 && (print & sort_bits) % 2 == 0;
}
}  // namespace print

inline constexpr std::uint32_t holes_bit = 0x80;
inline constexpr std::uint32_t most_twins = 0xFFF;

struct Statement {
  std::uint32_t head;  ///< twins << 8 | holes_bit | op
  std::uint32_t print;
  std::uint32_t words[2];  ///< a bit for each word of its text; an effect has one, for its target
  std::uint32_t a;
  std::uint32_t b;

  [[nodiscard]] Op op() const { return static_cast<Op>(head & 0x7FU); }
  /// How many statements in the section are the same as this one: those after it << 12 | those before.
  [[nodiscard]] std::uint32_t twins() const { return head >> 8U; }
  [[nodiscard]] std::uint32_t speaker_length() const { return b >> 24U; }
  [[nodiscard]] std::uint32_t text_length() const { return b & 0xFFFFFFU; }
};

/// An option of a menu, or a word of a command.
struct Item {
  std::uint32_t string;
  std::uint32_t head;  ///< length << 8 | holes_bit
  std::uint32_t target;
  std::uint32_t condition;  ///< zero for none, as everywhere
  std::uint32_t once;       ///< its first mark, or zero

  [[nodiscard]] std::uint32_t length() const { return head >> 8U; }
};

struct Bucket {
  std::uint32_t key;
  std::uint32_t symbol;
};

/// A word of code is `operand << 8 | Code`.
enum class Code : std::uint8_t {
  done,
  number,  ///< the next word
  variable,
  visits,
  same_text,  ///< the next two words are text operands
  negate,
  invert,
  random,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  equal,
  less,
  greater,
  both,
  either,
};

/// Set in a text operand that is a symbol. Any other is the offset of a literal: a length byte, then text.
inline constexpr std::uint32_t variable_bit = 0x80000000;

/// In a text, this byte and three of a symbol stand for a `{name}`.
inline constexpr char hole = '\x01';
inline constexpr std::uint32_t hole_bytes = 4;
inline constexpr std::uint32_t longest_number = 11;

template <class Record>
Record load(const std::byte* table, std::uint32_t index) {
  const std::byte* from = table + std::size_t{index} * sizeof(Record);
  if constexpr (memcard::detail::little_endian) {
    return memcard::detail::load_little_endian<Record>(from);
  } else {
    std::array<std::uint32_t, sizeof(Record) / 4> words{};
    for (std::size_t i = 0; i < words.size(); ++i) {
      words[i] = memcard::detail::load_little_endian<std::uint32_t>(from + 4 * i);
    }
    return std::bit_cast<Record>(words);
  }
}

inline Symbol symbol_at(const Tables& tables, std::uint32_t at) { return load<Symbol>(tables.symbols, at); }
inline Section section_at(const Tables& tables, std::uint32_t at) {
  return load<Section>(tables.sections, at);
}
inline Item item_at(const Tables& tables, std::uint32_t at) { return load<Item>(tables.items, at); }
inline Statement statement_at(const Tables& tables, std::uint32_t at) {
  return load<Statement>(tables.statements, at);
}
inline std::uint32_t print_at(const Tables& tables, std::uint32_t at) {
  return load<std::uint32_t>(tables.statements + offsetof(Statement, print), at * (sizeof(Statement) / 4));
}
inline std::string_view string_at(const Tables& tables, std::uint32_t offset, std::uint32_t length) {
  return {reinterpret_cast<const char*>(tables.strings + offset), length};
}
inline std::string_view literal_at(const Tables& tables, std::uint32_t offset) {
  return string_at(tables, offset + 1, static_cast<std::uint32_t>(tables.strings[offset]));
}

inline std::uint32_t hole_symbol(const char* at) {
  return load<std::uint32_t>(reinterpret_cast<const std::byte*>(at), 0) >> 8U;
}

inline std::uint32_t first_number(const Header& header) { return header.sections + header.once_marks; }
inline std::uint32_t first_text(const Header& header) { return first_number(header) + header.numbers; }
inline std::uint32_t symbol_count(const Header& header) { return first_text(header) + header.texts; }

/// The symbol that has this key now or had it formerly, or `none`.
std::uint32_t find_symbol(const Tables& tables, std::uint32_t key);
inline std::uint32_t find_section(const Tables& tables, std::uint32_t key) {
  const std::uint32_t symbol = find_symbol(tables, key);
  return symbol < tables.header.sections ? symbol : none;
}

}  // namespace memcard::story::detail
