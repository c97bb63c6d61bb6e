#include "folder/format.hpp"

#include <cstring>
#include <string_view>

#include "journal/crc32c.hpp"
#include "memcard/detail/endian.hpp"

namespace memcard::folder {
namespace {

// Each layout passes the magic number and then the fields between it and the checksum.

void layout(FileHeader& header, auto visit) {
  visit("\x89memcard", header.format, header.features, header.length, header.id, header.tag);
}

void layout(CommitHeader& c, auto visit) {
  visit("CMIT", c.number, c.file, c.previous, c.body_size, c.id.writer, c.id.clock, c.time, c.end,  //
        c.payload.at, c.payload.size, c.payload.checksum, c.ancestry.at, c.ancestry.size, c.ancestry.checksum,
        c.head.at, c.head.size, c.head.checksum, c.thumbnail.at, c.thumbnail.size, c.thumbnail.checksum,
        c.summary.at, c.summary.size, c.summary.checksum);
}

void layout(Seal& seal, auto visit) { visit("SEAL", seal.number, seal.file, seal.commit_checksum); }

bool starts_with(Bytes bytes, std::string_view magic) {
  return bytes.size() >= magic.size() && std::memcmp(bytes.data(), magic.data(), magic.size()) == 0;
}

}  // namespace

template <class Block>
std::array<std::byte, Block::size> pack(Block& block) {
  std::array<std::byte, Block::size> bytes{};
  layout(block, [&](std::string_view magic, const auto&... fields) {
    std::memcpy(bytes.data(), magic.data(), magic.size());
    std::byte* at = bytes.data() + magic.size();
    ((detail::store_little_endian(at, fields), at += sizeof fields), ...);
  });
  block.checksum = journal::crc32c(Bytes{bytes}.first(Block::size - 4));
  detail::store_little_endian(&bytes[Block::size - 4], block.checksum);
  return bytes;
}

template <class Block>
std::optional<Block> unpack(Bytes bytes) {
  if (bytes.size() < Block::size) return std::nullopt;
  Block block;
  block.checksum = detail::load_little_endian<std::uint32_t>(&bytes[Block::size - 4]);
  bool sound = false;
  layout(block, [&](std::string_view magic, auto&... fields) {
    sound = starts_with(bytes, magic) && journal::crc32c(bytes.first(Block::size - 4)) == block.checksum;
    const std::byte* at = bytes.data() + magic.size();
    ((detail::copy_little_endian(&fields, at, sizeof fields), at += sizeof fields), ...);
  });
  return sound ? std::optional{block} : std::nullopt;
}

template std::array<std::byte, FileHeader::size> pack(FileHeader&);
template std::array<std::byte, CommitHeader::size> pack(CommitHeader&);
template std::optional<FileHeader> unpack(Bytes);
template std::optional<CommitHeader> unpack(Bytes);
template std::optional<Seal> unpack(Bytes);

std::array<std::byte, Seal::size> seal_of(const CommitHeader& commit) {
  Seal seal{.number = commit.number, .file = commit.file, .commit_checksum = commit.checksum};
  return pack(seal);
}

bool has_file_magic(Bytes bytes) {
  FileHeader header;
  bool found = false;
  layout(header,
         [&](std::string_view magic, const auto&... /*fields*/) { found = starts_with(bytes, magic); });
  return found;
}

}  // namespace memcard::folder
