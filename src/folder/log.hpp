#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "folder/ancestry.hpp"
#include "folder/disk.hpp"
#include "folder/format.hpp"
#include "memcard/compressor.hpp"

namespace memcard::folder {

/// What one save file holds.
struct Log {
  [[nodiscard]] bool has_state() const { return status == Status::loaded || status == Status::recovered; }
  [[nodiscard]] const CommitHeader& last() const { return commits.back(); }
  [[nodiscard]] bool contains(const Log& other) const {
    return has_state() && ancestry.contains(other.last().id);
  }
  /// Sets `result` to this file's status, with what is wrong and where.
  void report(Result& result) const;

  /// `loaded`; `recovered` when good commits are followed by damage; or why there are none.
  Status status = Status::empty;
  Cause cause = Cause::none;
  std::uint64_t damage_at = 0;
  Fault fault;

  std::string path;
  FileInfo info;
  FileHeader header;
  /// The good ones.
  std::vector<CommitHeader> commits;
  Ancestry ancestry;
  /// False when the last commit may not be durable, or has an unfinished write after it.
  bool sealed = false;
  /// How many moves the deltas have, which is what loading them costs.
  std::size_t moves = 0;
};

struct LogRequest {
  /// Gets the record. Without it, only headers are checked, as long as they show nothing wrong.
  HeapBuffer* record = nullptr;
  const Compressor* compressor = nullptr;
  /// Reads the state as of this commit.
  std::uint32_t last_commit = max_commits;
  /// Checks every piece, also those that the newest state does not need.
  bool every_byte = false;
};

[[nodiscard]] Log read_log(Disk& disk, std::string path, const LogRequest& request = {});

}  // namespace memcard::folder
