#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "folder/ancestry.hpp"
#include "memcard/card.hpp"

/// The fixed-size blocks of a save file. docs/file-format.md describes them.
namespace memcard::folder {

inline constexpr std::uint32_t block_size = 4096;
inline constexpr std::uint32_t max_commits = 256;

constexpr std::uint64_t round_up(std::uint64_t size) {
  return (size + block_size - 1) / block_size * block_size;
}

struct FileHeader {
  static constexpr std::size_t size = 32;
  static constexpr std::uint16_t current_format = 1;
  static constexpr std::uint16_t compressed = 1;
  static constexpr std::uint16_t known_features = compressed;

  std::uint16_t format = current_format;
  std::uint16_t features = 0;
  std::uint32_t length = 0;
  /// Random for each file, so that nothing left from another can pass for part of it.
  std::uint64_t id = 0;
  std::uint32_t tag = 0;
  std::uint32_t checksum = 0;
};

/// Bytes that a commit uses. They lie in that commit or, when they have not changed, in an earlier one.
struct Piece {
  std::uint32_t at = 0;
  std::uint32_t size = 0;
  std::uint32_t checksum = 0;
};

struct CommitHeader {
  static constexpr std::size_t size = 116;

  [[nodiscard]] Sections sections() const { return {head.size, thumbnail.size, summary.size}; }
  [[nodiscard]] std::uint64_t record_size() const {
    return std::uint64_t{head.size} + body_size + thumbnail.size + summary.size;
  }

  std::uint32_t number = 0;
  std::uint64_t file = 0;
  /// The checksum of the header before this one.
  std::uint32_t previous = 0;
  std::uint32_t body_size = 0;
  CommitId id{};
  std::int64_t time = 0;
  /// Where the next commit, or the seal, starts.
  std::uint32_t end = 0;
  /// The body in the first commit, and a delta in the others.
  Piece payload{};
  Piece ancestry{};
  Piece head{};
  Piece thumbnail{};
  Piece summary{};
  std::uint32_t checksum = 0;
};

/// Written after a commit is flushed, where the next will go. A bad commit before a seal is damage, where
/// one without a seal is a write that never finished.
struct Seal {
  static constexpr std::size_t size = 24;

  std::uint32_t number = 0;
  std::uint64_t file = 0;
  std::uint32_t commit_checksum = 0;
  std::uint32_t checksum = 0;
};

/// Sets the block's `checksum`.
template <class Block>
std::array<std::byte, Block::size> pack(Block& block);

/// Nothing unless the bytes start with the block's magic number and pass its checksum.
template <class Block>
std::optional<Block> unpack(Bytes bytes);

[[nodiscard]] std::array<std::byte, Seal::size> seal_of(const CommitHeader& commit);
[[nodiscard]] bool has_file_magic(Bytes bytes);

}  // namespace memcard::folder
