#include "memcard/story/image.hpp"

#include <algorithm>

#include "journal/crc32c.hpp"
#include "story/format.hpp"
#include "story/key.hpp"

namespace memcard::story {
namespace detail {
namespace {

/// Checks every index and offset once, so that playing need not.
class Validator {
 public:
  explicit Validator(const Tables& tables) : tables_{tables}, header_{tables.header} {}

  [[nodiscard]] bool all() const {
    return header_.start < header_.sections && header_.once_marks % marks_an_option == 0 && symbols() &&
           buckets() && items() && sections();
  }

 private:
  [[nodiscard]] bool string(std::uint32_t offset, std::uint32_t length) const {
    return offset <= header_.string_bytes && length <= header_.string_bytes - offset;
  }
  [[nodiscard]] bool literal(std::uint32_t offset) const {
    return offset < header_.string_bytes &&
           string(offset + 1, static_cast<std::uint32_t>(tables_.strings[offset]));
  }
  [[nodiscard]] bool number(std::uint32_t symbol) const {
    return symbol - first_number(header_) < header_.numbers;
  }
  [[nodiscard]] bool text(std::uint32_t symbol) const { return symbol - first_text(header_) < header_.texts; }
  [[nodiscard]] bool operand(std::uint32_t reference) const {
    return (reference & variable_bit) != 0 ? text(reference & ~variable_bit) : literal(reference);
  }
  [[nodiscard]] bool condition(std::uint32_t code) const { return code == 0 || expression(code); }

  [[nodiscard]] bool expression(std::uint32_t at) const {
    if (at >= header_.code_words) return false;
    const std::uint32_t end = at + std::min<std::uint32_t>(header_.code_words - at, expression_words);
    const auto take = [&] { return load<std::uint32_t>(tables_.code, at++); };
    for (unsigned depth = 0; at < end && depth <= expression_stack;) {
      const std::uint32_t word = take();
      const auto code = static_cast<Code>(word & 0xFFU);
      bool good = true;
      switch (code) {
        case Code::done: return depth == 1;
        case Code::number: ++at; break;
        case Code::variable: good = number(word >> 8U); break;
        case Code::visits: good = word >> 8U < header_.sections; break;
        case Code::same_text: good = end - at >= 2 && operand(take()) && operand(take()); break;
        case Code::negate:
        case Code::invert: good = depth-- >= 1; break;
        default: good = code <= Code::either && depth >= 2; depth -= 2;
      }
      if (!good) return false;
      ++depth;
    }
    return false;
  }

  [[nodiscard]] bool symbols() const {
    for (std::uint32_t i = 0; i < symbol_count(header_); ++i) {
      const Symbol symbol = symbol_at(tables_, i);
      const bool in_order =
          i < header_.sections        ? symbol.kind == Kind::section
          : i < first_number(header_) ? symbol.kind == Kind::once
          : i < first_text(header_)
              ? symbol.kind == Kind::number || symbol.kind == Kind::flag
              : (symbol.kind == Kind::text || symbol.kind == Kind::scene) && literal(symbol.value);
      if (!in_order || !literal(symbol.name) || (symbol.key & count_bits) != 0) return false;
    }
    return true;
  }

  [[nodiscard]] bool buckets() const {
    std::uint32_t used = 0;
    bool good = (header_.buckets & (header_.buckets - 1)) == 0;
    for (std::uint32_t i = 0; i < header_.buckets; ++i) {
      const auto bucket = load<Bucket>(tables_.buckets, i);
      used += bucket.key != 0 ? 1U : 0U;
      good &= bucket.symbol < symbol_count(header_);
    }
    return good && used < header_.buckets;
  }

  [[nodiscard]] bool items() const {
    for (std::uint32_t i = 0; i < header_.items; ++i) {
      const Item item = item_at(tables_, i);
      const std::uint32_t mark = item.once - header_.sections;
      const bool once = item.once == 0 || (mark < header_.once_marks && mark % marks_an_option == 0);
      if (!string(item.string, item.length()) || item.target >= header_.sections || !once ||
          !condition(item.condition)) {
        return false;
      }
    }
    return true;
  }

  /// Jumps go forwards and stay inside their section, so only a `go` or a `call` can loop.
  [[nodiscard]] bool statement(std::uint32_t at, std::uint32_t first, std::uint32_t finish) const {
    const Statement it = statement_at(tables_, at);
    switch (it.op()) {
      case Op::line: return string(it.a, it.speaker_length() + it.text_length());
      case Op::decision:
      case Op::command:
        return it.b != 0 && it.a <= header_.items && it.b <= header_.items - it.a &&
               it.b - (it.op() == Op::command ? 1U : 0U) <= header_.most_items;
      case Op::set: return number(it.a) && expression(it.b);
      case Op::set_text:
      case Op::scene: return text(it.a) && operand(it.b);
      case Op::call:
      case Op::go: return it.a < header_.sections && condition(it.b);
      case Op::unless: return it.a > at && it.a <= finish && expression(it.b);
      case Op::skip: return it.a > at && it.a <= finish && it.b >= first && it.b < at;
      case Op::join: return it.b >= first && it.b < at;
      default: return it.op() < Op::finish;
    }
  }

  [[nodiscard]] bool sections() const {
    std::uint32_t at = 0;
    for (std::uint32_t i = 0; i < header_.sections; ++i) {
      const Section section = section_at(tables_, i);
      if (section.first != at || section.length >= header_.statements - at) return false;
      const std::uint32_t finish = at + section.length;
      for (; at < finish; ++at) {
        if (!statement(at, section.first, finish)) return false;
      }
      if (statement_at(tables_, at++).op() != Op::finish) return false;
    }
    return at == header_.statements;
  }

  const Tables& tables_;
  const Header& header_;
};

/// True when the tables fill the image exactly.
bool lay_out(Tables& tables, const std::byte* image) {
  const Header& header = tables.header;
  std::uint64_t at = sizeof(Header);
  const auto place = [&](std::uint64_t count, std::size_t record) {
    const std::byte* table = at <= header.size ? image + at : nullptr;
    at += count * record;
    return table;
  };
  tables.start = image;
  tables.symbols = place(std::uint64_t{header.sections} + header.once_marks + header.numbers + header.texts,
                         sizeof(Symbol));
  tables.sections = place(header.sections, sizeof(Section));
  tables.statements = place(header.statements, sizeof(Statement));
  tables.items = place(header.items, sizeof(Item));
  tables.code = place(header.code_words, 4);
  tables.buckets = place(header.buckets, sizeof(Bucket));
  tables.strings = place(header.string_bytes, 1);
  return at == header.size;
}

Fault open(Tables& tables, Bytes image) {
  if (image.size() < 4 || load<std::uint32_t>(image.data(), 0) != image_magic) return Fault::not_a_story;
  if (image.size() < sizeof(Header)) return Fault::damaged;
  const Header& header = tables.header = load<Header>(image.data(), 0);
  if (header.size < sizeof(Header) || header.size > image.size() ||
      journal::crc32c(image.subspan(checksum_start, header.size - checksum_start)) != header.checksum) {
    return Fault::damaged;
  }
  if (header.version > image_version) return Fault::newer_format;
  const bool good =
      header.version == image_version && lay_out(tables, image.data()) && Validator{tables}.all();
  return good ? Fault::none : Fault::damaged;
}

}  // namespace
}  // namespace detail

Story::Story(Bytes image) : fault_{detail::open(tables_, image)} {
  if (fault_ != Fault::none) tables_ = {};
}

Capacity Story::needs(std::uint32_t text_bytes) const {
  const detail::Header& header = tables_.header;
  const std::uint32_t least_text_bytes = std::max<std::uint32_t>((header.most_text_bytes + 3) & ~3U, 4);
  return {
      .sections = header.sections,
      .once_options = header.once_marks / detail::marks_an_option,
      .numbers = header.numbers,
      .texts = header.texts,
      .text_bytes = least_text_bytes,
      .calls = header.most_calls,
      .effects = header.most_effects,
      .options = header.most_items,
      .line_bytes = header.most_line_bytes + header.most_text_holes * std::max(text_bytes, least_text_bytes),
      .history = 0};
}

}  // namespace memcard::story
