#pragma once

#include <cstddef>
#include <span>

namespace memcard {

using Bytes = std::span<const std::byte>;

/// Room for encoded bytes. New bytes are not zeroed. This base class borrows fixed storage.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::span<std::byte> storage) : data_{storage.data()}, capacity_{storage.size()} {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() = default;

  [[nodiscard]] std::byte* data() { return data_; }
  [[nodiscard]] const std::byte* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] Bytes bytes() const { return {data_, size_}; }
  operator Bytes() const { return bytes(); }

  /// Both keep the content. When there is no room they give false and change nothing.
  [[nodiscard]] bool reserve(std::size_t capacity) {
    return capacity <= capacity_ || (grow_ != nullptr && grow_(*this, capacity));
  }
  [[nodiscard]] bool resize(std::size_t size) {
    if (!reserve(size)) return false;
    size_ = size;
    return true;
  }
  [[nodiscard]] bool append(Bytes bytes);
  [[nodiscard]] bool assign(Bytes bytes) {
    clear();
    return append(bytes);
  }
  void clear() { size_ = 0; }
  /// `size` must be within the capacity.
  void set_size(std::size_t size) { size_ = size; }

 private:
  friend class HeapBuffer;

  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  bool (*grow_)(Buffer&, std::size_t) = nullptr;
};

/// A buffer that grows on the heap, once it has outgrown any storage that it was lent.
class HeapBuffer : public Buffer {
 public:
  HeapBuffer() { grow_ = grow; }
  explicit HeapBuffer(std::span<std::byte> storage) : Buffer{storage} { grow_ = grow; }
  HeapBuffer(HeapBuffer&& other) noexcept : HeapBuffer{} { swap(other); }
  HeapBuffer& operator=(HeapBuffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~HeapBuffer();

  /// Takes the content of `other`, without a copy where it can. `other` is left with any content.
  [[nodiscard]] bool take(Buffer& other);

 private:
  static bool grow(Buffer& buffer, std::size_t capacity);
  void swap(HeapBuffer& other) noexcept;

  bool owned_ = false;
};

/// A buffer that holds its `Capacity` bytes itself. With `Base = HeapBuffer` it can outgrow them.
template <std::size_t Capacity, class Base = Buffer>
class InlineBuffer : public Base {
 public:
  InlineBuffer() : Base{std::span<std::byte>{storage_}} {}

 private:
  alignas(8) std::byte storage_[Capacity];
};

}  // namespace memcard
