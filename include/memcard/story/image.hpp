#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "memcard/buffer.hpp"
#include "memcard/story/event.hpp"
#include "memcard/story/state.hpp"

namespace memcard::story {
namespace detail {

/// The numbers at the front of an image, in order.
struct Header {
  std::uint32_t magic, checksum, version, size;
  std::uint32_t sections, once_marks, numbers, texts;
  std::uint32_t statements, items, code_words, buckets, string_bytes;
  std::uint32_t start, lines, former_names;
  std::uint32_t most_calls, most_effects, most_items, most_text_bytes, most_line_bytes, most_text_holes;
};

/// Where the tables of a validated image lie.
struct Tables {
  Header header{};
  const std::byte* start = nullptr;
  const std::byte* symbols = nullptr;
  const std::byte* sections = nullptr;
  const std::byte* statements = nullptr;
  const std::byte* items = nullptr;
  const std::byte* code = nullptr;
  const std::byte* buckets = nullptr;
  const std::byte* strings = nullptr;
};

}  // namespace detail

/// A compiled story, checked once and then used in place. The bytes may lie at any address, also in
/// ROM. They must outlive every copy of the `Story`, and not change.
class Story {
 public:
  Story() = default;
  explicit Story(Bytes image);
  explicit Story(std::span<const unsigned char> image) : Story{std::as_bytes(image)} {}
  /// A container that is about to be destroyed would leave the story without its bytes.
  template <class Container>
    requires requires(Container container) { container.capacity(); }
  explicit Story(const Container&& image) = delete;

  explicit operator bool() const { return fault_ == Fault::none; }
  [[nodiscard]] Fault fault() const { return fault_; }

  /// The least that runs this story, when a text variable holds up to `text_bytes`.
  [[nodiscard]] Capacity needs(std::uint32_t text_bytes = 0) const;
  [[nodiscard]] std::uint32_t line_count() const { return tables_.header.lines; }
  /// Without any padding that followed it. Empty after a fault.
  [[nodiscard]] Bytes image() const { return {tables_.start, tables_.header.size}; }

  [[nodiscard]] const detail::Tables& tables() const { return tables_; }

 private:
  detail::Tables tables_;
  Fault fault_ = Fault::not_a_story;
};

}  // namespace memcard::story
