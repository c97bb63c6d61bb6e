#include <algorithm>

#include "memcard/detail/codec/core.hpp"

namespace memcard::detail {

std::byte* Writer::put_any_length(std::byte* at, std::size_t count, std::size_t item_size) {
  const bool is_long = count >= long_length;
  at = claim(at, std::uint64_t{count} * item_size + (is_long ? 4 : 0));
  if (at == nullptr) return nullptr;
  *at = static_cast<std::byte>(is_long ? long_length : count);
  if (!is_long) return at + 1;
  store_little_endian(at + 1, static_cast<std::uint32_t>(count));
  return at + 5;
}

std::byte* Writer::grow(std::byte* at, std::uint64_t size) {
  if (fault_ != Cause::none) return nullptr;
  const std::uint64_t needed = usable() - spare_ + size;
  const std::size_t position = offset(at);
  // The buffer keeps only its `size()` bytes when it moves.
  buffer_.set_size(position);
  if (needed > limits::record_bytes) {
    fail(Cause::record_too_large);
  } else if (!buffer_.reserve(static_cast<std::size_t>(needed))) {
    fail(Cause::buffer_too_small);
  } else {
    spare_ = usable() - static_cast<std::size_t>(needed);
    return buffer_.data() + position;
  }
  return nullptr;
}

void Writer::sort_items(Bytes starts, const std::byte* end) {
  struct Item {
    std::uint64_t leading_bytes;
    std::uint32_t start;
    std::uint32_t size;
  };
  const std::size_t count = starts.size() / sizeof(std::uint32_t);
  if (fault_ != Cause::none || count < 2) return;
  const auto* const offsets = reinterpret_cast<const std::uint32_t*>(starts.data());
  std::byte* const first = buffer_.data() + offsets[0];
  HeapBuffer unsorted;
  HeapBuffer index;
  if (!unsorted.assign({first, end}) || !index.resize(count * sizeof(Item)))
    return fail(Cause::out_of_memory);

  const std::span items{reinterpret_cast<Item*>(index.data()), count};
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t next = i + 1 < count ? offsets[i + 1] : static_cast<std::uint32_t>(offset(end));
    Item item{0, offsets[i] - offsets[0], next - offsets[i]};
    for (std::size_t at = 0; at < 8; ++at) {
      const auto byte = at < item.size ? static_cast<std::uint64_t>(first[item.start + at]) : 0;
      item.leading_bytes = (item.leading_bytes << 8U) | byte;
    }
    items[i] = item;
  }
  // No value's bytes are a proper prefix of another's, so the shorter length decides nothing.
  std::sort(items.begin(), items.end(), [&](const Item& a, const Item& b) {
    if (a.leading_bytes != b.leading_bytes) return a.leading_bytes < b.leading_bytes;
    return std::memcmp(first + a.start, first + b.start, std::min(a.size, b.size)) < 0;
  });
  std::byte* out = first;
  for (const Item& item : items) out = std::copy_n(unsorted.data() + item.start, item.size, out);
}

}  // namespace memcard::detail
