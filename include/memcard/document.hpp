#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "memcard/buffer.hpp"
#include "memcard/detail/endian.hpp"
#include "memcard/detail/function_ref.hpp"
#include "memcard/detail/short_copy.hpp"
#include "memcard/limits.hpp"
#include "memcard/schema.hpp"
#include "memcard/status.hpp"

namespace memcard {

/// The fixed parts of a typed record; docs/record-format.md describes them.
namespace layout {
inline constexpr std::uint32_t magic = 0x434D89;  // the low three bytes of the first word
inline constexpr std::uint32_t format = 1;
inline constexpr std::size_t format_at = 3;
inline constexpr std::byte has_trailer{0x80};
inline constexpr std::size_t version_at = 4;
inline constexpr std::size_t schema_size_at = 8;
inline constexpr std::size_t header_size = 12;
inline constexpr std::size_t trailer_size = 12;
}  // namespace layout

/// A stretch of a record.
struct Extent {
  std::size_t at = 0;
  std::size_t size = 0;

  [[nodiscard]] std::size_t end() const { return at + size; }
};

/// A typed record, opened without its struct. It borrows the bytes and trusts none of them.
class Document {
 public:
  using Peek = detail::FunctionRef<bool(std::size_t, std::span<std::byte>)>;

  explicit Document(Bytes record) : Document{record, record.size(), nullptr} {}
  /// For a record of `size` bytes of which only `start`, with the whole schema, is in memory.
  Document(Bytes start, std::size_t size, const Peek* peek);

  /// `none` when the header is sound. Otherwise the document is empty.
  [[nodiscard]] Cause fault() const { return fault_; }
  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] Extent values() const { return between(0); }
  [[nodiscard]] Extent parts() const { return between(1); }
  [[nodiscard]] Extent thumbnail() const { return between(2); }
  [[nodiscard]] Extent summary() const { return between(3); }

  /// The part of the record that is in memory.
  [[nodiscard]] Bytes resident() const { return resident_; }

  /// `at + size` must be within the record.
  [[nodiscard]] bool read(std::size_t at, void* out, std::size_t size) const;

 private:
  Cause open();
  [[nodiscard]] Extent between(std::size_t index) const {
    return {bounds_[index], bounds_[index + 1] - bounds_[index]};
  }

  Bytes resident_;
  std::size_t size_;
  const Peek* peek_;
  Schema schema_;
  std::uint32_t bounds_[5]{};
  std::uint32_t version_ = 0;
  Cause fault_;
  mutable std::uint32_t window_at_ = 0;  // 0 is the header, which is resident: so no window
  mutable std::byte window_[32];
};

/// Steps through a document's values in their stored order. After the first fault it gives only zeros.
class Cursor {
 public:
  explicit Cursor(const Document& document) : Cursor{document, document.values().at} {}
  Cursor(const Document& document, std::size_t at)
      : document_{&document},
        bytes_{document.resident().data()},
        at_{at},
        end_{document.values().end()},
        resident_end_{end_ < document.resident().size() ? end_ : document.resident().size()} {}

  [[nodiscard]] const Document& document() const { return *document_; }
  [[nodiscard]] std::size_t at() const { return at_; }
  [[nodiscard]] std::size_t remaining() const { return end_ - at_; }
  [[nodiscard]] Cause fault() const { return fault_; }
  [[nodiscard]] bool good() const { return fault_ == Cause::none; }
  void fail(Cause cause);

  /// Leaves `out` alone when it fails.
  void read(void* out, std::size_t size) {
    if (!is_resident(size)) [[unlikely]]
      return read_slowly(out, size);
    detail::copy_bytes(out, bytes_ + at_, size);
    at_ += size;
  }
  void advance(std::uint64_t size) {
    if (size > remaining()) [[unlikely]]
      return fail(Cause::malformed);
    at_ += static_cast<std::size_t>(size);
  }

  /// The bits of a number; a signed one is extended to 64.
  std::uint64_t number(Kind kind) {
    if (!is_resident(8)) [[unlikely]]
      return number_slowly(kind);
    const std::size_t unused = 64 - 8 * width(kind);
    const std::uint64_t bits = detail::load_little_endian<std::uint64_t>(bytes_ + at_) << unused;
    at_ += width(kind);
    return is_signed(kind) ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bits) >> unused)
                           : bits >> unused;
  }
  /// All that is left, when it is in memory; else nothing.
  [[nodiscard]] Bytes rest() const {
    return resident_end_ == end_ ? Bytes{bytes_ + at_, end_ - at_} : Bytes{};
  }
  /// The index of a variant's alternative, or whether an optional is present.
  std::uint32_t choice(std::uint32_t count);

  /// How many elements of a sequence are stored, and how many of those are in use. Only a table's differ.
  struct Length {
    std::uint32_t stored = 0;
    std::uint32_t used = 0;
  };
  /// Reads what comes before a sequence's elements.
  Length length(const Schema::Node& sequence);

  /// Passes `count` values. `depth` is how deeply they are nested.
  void skip(TypeId type, std::uint32_t count = 1, unsigned depth = 0);
  /// Fails, and gives false, when `depth` is past the limit.
  bool within_nesting(unsigned depth) {
    // A writer checks only structs that can grow, so a sound save may go somewhat past the limit.
    constexpr unsigned slack = detail::bare_metal ? 8 : 64;
    if (depth > limits::nesting + slack) [[unlikely]]
      fail(Cause::too_deep);
    return good();
  }

 private:
  /// Firmware always takes the slow way, which is less code.
  [[nodiscard]] bool is_resident(std::size_t size) const {
    return !detail::bare_metal && at_ + size <= resident_end_;
  }
  void read_slowly(void* out, std::size_t size);
  std::uint64_t number_slowly(Kind kind);
  bool skip_values(TypeId type, std::uint32_t count, unsigned depth);

  const Document* document_;
  const std::byte* bytes_;
  std::size_t at_;
  std::size_t end_;
  std::size_t resident_end_;
  Cause fault_ = Cause::none;
};

}  // namespace memcard
