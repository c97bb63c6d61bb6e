#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "memcard/buffer.hpp"

namespace memcard::lua {

template <class Item>
std::span<Item> items_of(Buffer& buffer) {
  return {reinterpret_cast<Item*>(buffer.data()), buffer.size() / sizeof(Item)};
}

/// Where in the record each table was written. The standard maps would throw through Lua's frames, and
/// allocate for each table.
class SeenTables {
 public:
  /// Both buffers are working memory.
  SeenTables(HeapBuffer& slots, HeapBuffer& spare) : buffer_{slots}, spare_{spare} {}

  /// The table's offset, which is 0 until the caller sets it. Null when there is no memory.
  std::uint32_t* find(const void* table) {
    if (2 * ++count_ > slots_.size() && !grow()) return nullptr;
    Slot& slot = slot_of(table);
    if (slot.table != nullptr) --count_;
    slot.table = table;
    return &slot.offset;
  }

 private:
  struct Slot {
    const void* table;
    std::uint32_t offset;
  };

  Slot& slot_of(const void* table) {
    // Tables that are neighbours in memory stay neighbours here, which spares the cache.
    const std::uint64_t address = std::bit_cast<std::uintptr_t>(table);
    auto at =
        static_cast<std::size_t>(((address >> 10U) * 0x9E3779B97F4A7C15U >> 32U) + (address >> 7U & 7U));
    for (;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.table == nullptr || slot.table == table) return slot;
    }
  }

  bool grow() {
    if (!spare_.resize(std::max<std::size_t>(64, 4 * slots_.size()) * sizeof(Slot))) return false;
    std::memset(spare_.data(), 0, spare_.size());
    std::swap(buffer_, spare_);
    for (const Slot& slot : std::exchange(slots_, items_of<Slot>(buffer_))) {
      if (slot.table != nullptr) slot_of(slot.table) = slot;
    }
    return true;
  }

  HeapBuffer& buffer_;
  HeapBuffer& spare_;
  std::span<Slot> slots_;
  std::size_t count_ = 0;
};

}  // namespace memcard::lua
