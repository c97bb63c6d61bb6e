#include "memcard/buffer.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace memcard {

bool Buffer::append(Bytes bytes) {
  const std::size_t start = size_;
  if (!resize(start + bytes.size())) return false;
  if (!bytes.empty()) std::memcpy(data_ + start, bytes.data(), bytes.size());
  return true;
}

HeapBuffer::~HeapBuffer() {
  if (owned_) std::free(data_);
}

bool HeapBuffer::take(Buffer& other) {
  const bool lent = data_ != nullptr && !owned_;
  if (lent || other.grow_ != grow || !static_cast<HeapBuffer&>(other).owned_) return assign(other);
  swap(static_cast<HeapBuffer&>(other));
  return true;
}

bool HeapBuffer::grow(Buffer& buffer, std::size_t capacity) {
  auto& self = static_cast<HeapBuffer&>(buffer);
  capacity = std::max(capacity, self.capacity_ + self.capacity_ / 2);
  void* memory = std::realloc(self.owned_ ? self.data_ : nullptr, capacity);
  if (memory == nullptr) return false;
  if (!self.owned_ && self.size_ != 0) std::memcpy(memory, self.data_, self.size_);
  self.data_ = static_cast<std::byte*>(memory);
  self.capacity_ = capacity;
  self.owned_ = true;
  return true;
}

void HeapBuffer::swap(HeapBuffer& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  std::swap(capacity_, other.capacity_);
  std::swap(owned_, other.owned_);
}

}  // namespace memcard
