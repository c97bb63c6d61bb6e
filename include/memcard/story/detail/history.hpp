#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace memcard::story::detail {

/// Every write to a state goes through here, a word at a time, so that it can be undone.
class History {
 public:
  struct Entry {
    void* word;  ///< null for a `Note`
    std::uint32_t old;
  };

  /// The size of `ring` is zero or a power of two.
  History(std::span<Entry> ring, std::uint32_t& stamp) : ring_{ring}, stamp_{&stamp} {}

  void put_word(void* word, std::uint32_t value) {
    std::uint32_t old = 0;
    std::memcpy(&old, word, sizeof old);
    if (old == value) return;
    push({word, old});
    std::memcpy(word, &value, sizeof value);
    changed_ = true;
  }
  template <class Word>
  void put(Word& word, Word value) {
    put_word(&word, std::bit_cast<std::uint32_t>(value));
  }

  /// Ends a run of writes with a new stamp, which tells this state from one that was loaded over it.
  void seal(std::uint32_t salt) {
    if (changed_) put(*stamp_, (*stamp_ + salt + 1) * 0x9E3779B1U);
    changed_ = false;
    sealed_ = *stamp_;
  }
  [[nodiscard]] bool replaced() const { return sealed_ != *stamp_; }

  void add_stop() { push({nullptr, stop}); }
  void add_barrier() { push({nullptr, barrier}); }
  void lift_barrier();
  void clear() { size_ = 0; }

  /// How many entries lead back to a stop, past `skip` stops. Zero when there is none in reach.
  [[nodiscard]] std::uint32_t distance(unsigned skip) const;
  void undo(std::uint32_t count);

 private:
  enum Note : std::uint32_t { stop, barrier, lifted };

  void push(Entry entry) {
    if (ring_.empty()) return;
    ring_[head_++ & (ring_.size() - 1)] = entry;
    if (size_ < ring_.size()) ++size_;
  }
  [[nodiscard]] Entry& newest(std::uint32_t age) const {
    return ring_[(head_ - 1 - age) & (ring_.size() - 1)];
  }

  std::span<Entry> ring_;
  std::uint32_t* stamp_;
  std::uint32_t head_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t sealed_ = 0;
  bool changed_ = false;
};

}  // namespace memcard::story::detail
