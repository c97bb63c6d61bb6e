#pragma once

#include <cstdint>
#include <vector>

#include "memcard/buffer.hpp"

namespace memcard::folder {

/// Names a commit on every machine. One writer's commits to a slot form one line, with rising clocks.
struct CommitId {
  std::uint64_t writer = 0;
  std::uint64_t clock = 0;

  friend bool operator==(const CommitId&, const CommitId&) = default;
};

/// The commits that a state descends from, as each writer's latest.
class Ancestry {
 public:
  /// Past this, the writer with the oldest commit is forgotten, which can only make a load say `diverged`.
  static constexpr std::size_t max_writers = 256;
  static constexpr std::size_t entry_size = 16;

  void add(CommitId id);
  void add(const Ancestry& other);
  /// 0 when the writer has no commit in it.
  [[nodiscard]] std::uint64_t latest(std::uint64_t writer) const;
  [[nodiscard]] bool contains(CommitId id) const { return latest(id.writer) >= id.clock; }

  [[nodiscard]] std::vector<std::byte> pack() const;
  void add_packed(Bytes bytes);

 private:
  std::vector<CommitId> latest_;
};

}  // namespace memcard::folder
