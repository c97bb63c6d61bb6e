#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "memcard/buffer.hpp"
#include "memcard/detail/endian.hpp"
#include "memcard/detail/function_ref.hpp"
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
  [[nodiscard]] bool read(std::size_t at, void* out, std::size_t size) const {
    if (at + size > resident_.size()) [[unlikely]]
      return read_outside(at, out, size);
    std::memcpy(out, resident_.data() + at, size);
    return true;
  }

 private:
  Cause open();
  bool read_outside(std::size_t at, void* out, std::size_t size) const;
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
      : document_{&document}, at_{at}, end_{document.values().end()} {}

  [[nodiscard]] const Document& document() const { return *document_; }
  [[nodiscard]] std::size_t at() const { return at_; }
  [[nodiscard]] std::size_t remaining() const { return end_ - at_; }
  [[nodiscard]] Cause fault() const { return fault_; }
  [[nodiscard]] bool good() const { return fault_ == Cause::none; }
  void fail(Cause cause);

  /// Leaves `out` alone when it fails.
  void read(void* out, std::size_t size) {
    if (size > remaining()) [[unlikely]]
      return fail(Cause::malformed);
    if (!document_->read(at_, out, size)) [[unlikely]]
      return fail(Cause::read_failed);
    at_ += size;
  }
  void advance(std::uint64_t size);

  /// The bits of a number; a signed one is extended to 64.
  std::uint64_t number(Kind kind);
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
  bool within_nesting(unsigned depth);

 private:
  bool skip_values(TypeId type, std::uint32_t count, unsigned depth);

  const Document* document_;
  std::size_t at_;
  std::size_t end_;
  Cause fault_ = Cause::none;
};

}  // namespace memcard
