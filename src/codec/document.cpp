#include "memcard/document.hpp"

#include <algorithm>

#include "memcard/limits.hpp"

namespace memcard {

using detail::load_little_endian;

Document::Document(Bytes start, std::size_t size, const Peek* peek)
    : resident_{start}, size_{size}, peek_{peek} {
  fault_ = open();
}

Cause Document::open() {
  if (size_ < layout::header_size) return Cause::not_typed;
  if (size_ > limits::record_bytes) return Cause::record_too_large;
  if (resident_.size() < layout::header_size) return Cause::buffer_too_small;
  if ((load_little_endian<std::uint32_t>(resident_.data()) & 0xFFFFFFU) != layout::magic)
    return Cause::not_typed;
  const std::byte format = resident_[layout::format_at];
  if ((format & ~layout::has_trailer) != std::byte{layout::format}) return Cause::newer_format;

  const auto schema_size = load_little_endian<std::uint32_t>(&resident_[layout::schema_size_at]);
  if (schema_size > limits::schema_bytes || schema_size > size_ - layout::header_size)
    return Cause::malformed;
  if (schema_size > resident_.size() - layout::header_size) return Cause::buffer_too_small;

  const auto values_at = static_cast<std::uint32_t>(layout::header_size + schema_size);
  auto end = static_cast<std::uint32_t>(size_);
  std::byte trailer[layout::trailer_size]{};
  if ((format & layout::has_trailer) != std::byte{}) {
    if (end - values_at < sizeof trailer) return Cause::malformed;
    end -= std::uint32_t{sizeof trailer};
    if (!read(end, trailer, sizeof trailer)) return Cause::read_failed;
  }
  std::uint32_t bounds[5] = {values_at, 0, 0, 0, end};
  for (std::size_t i = 3; i != 0; --i) {
    const auto size = load_little_endian<std::uint32_t>(&trailer[4 * (i - 1)]);
    if (size > bounds[i + 1] - values_at) return Cause::malformed;
    bounds[i] = bounds[i + 1] - size;
  }
  std::memcpy(bounds_, bounds, sizeof bounds);
  version_ = load_little_endian<std::uint32_t>(&resident_[layout::version_at]);
  schema_ = Schema{resident_.subspan(layout::header_size, schema_size)};
  return Cause::none;
}

bool Document::read(std::size_t at, void* out, std::size_t size) const {
  if (at + size <= resident_.size()) {
    detail::copy_bytes(out, resident_.data() + at, size);
    return true;
  }
  if (peek_ == nullptr) return false;
  if (size > sizeof window_) return (*peek_)(at, {static_cast<std::byte*>(out), size});
  if (window_at_ == 0 || at < window_at_ || at + size > window_at_ + sizeof window_) {
    window_at_ = 0;
    if (!(*peek_)(at, {window_, std::min(sizeof window_, size_ - at)})) return false;
    window_at_ = static_cast<std::uint32_t>(at);
  }
  std::memcpy(out, &window_[at - window_at_], size);
  return true;
}

}  // namespace memcard
