#pragma once

#include <cstdint>
#include <optional>

#include "folder/disk.hpp"
#include "folder/log.hpp"

/// Builds the bytes of commits.
namespace memcard::folder {

/// A record about to be committed.
struct Draft {
  Bytes record;
  Sections sections;
  CommitId id;
  std::int64_t time = 0;
};

/// A whole new file with one commit.
class Snapshot {
 public:
  struct Options {
    std::uint64_t file_id;
    std::uint32_t tag;
    const Compressor* compressor;
    /// Without room for deltas: for a copy that is only ever read.
    bool compact;
  };

  /// Borrows the record.
  Snapshot(const Draft& draft, const Ancestry& ancestry, const Options& options);

  /// Writes all but the seal. With `durable`, it also sets the file's length, prepares the room for deltas
  /// and flushes.
  bool write(File& file, bool durable) const;
  /// As the file will read, once it is sealed.
  [[nodiscard]] const Log& log() const { return log_; }

 private:
  std::vector<std::byte> front_;
  HeapBuffer compressed_;
  Bytes payload_;
  Log log_;
};

/// Writes a sealed copy, and does not flush it.
bool write_copy(Disk& disk, const std::string& path, const Snapshot& snapshot);

/// How far a file's room for deltas was filled with zeros when it was made.
[[nodiscard]] std::uint32_t first_filled(const Log& log);
/// Filled in one go. A flush into filled room need not wait for the file system's own journal.
inline constexpr std::uint32_t fill_size = 0x14000;

/// One more commit for an existing file.
struct DeltaFrame {
  /// Whole blocks, and then the seal.
  HeapBuffer bytes;
  CommitHeader header;
  std::size_t moves = 0;
};

/// Nothing when a new file would serve better. `before` is the record of the file's last commit.
[[nodiscard]] std::optional<DeltaFrame> make_delta_frame(const Log& log, Bytes before, const Draft& draft);

}  // namespace memcard::folder
