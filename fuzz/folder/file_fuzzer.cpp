// Save files whose checksums are right but whose fields are hostile, and save codes.
#include <algorithm>
#include <cstdlib>

#include "folder/format.hpp"
#include "journal/crc32c.hpp"
#include "memcard/detail/endian.hpp"
#include "memcard/folder_card.hpp"
#include "memcard/simulated_files.hpp"
#include "slots/text_code.hpp"

namespace {

using namespace memcard;
using namespace memcard::folder;

constexpr Key key{"game"};
constexpr const char* path = "/game/saves/main.sav";

const std::vector<std::byte>& sound_file() {
  static const std::vector<std::byte> file = [] {
    SimulatedFiles files;
    FolderCard card{"/", {.files = &files}};
    Ticket ticket;
    Result result;
    std::vector<std::byte> record(600);
    for (std::size_t commit = 0; commit < 3; ++commit) {
      for (std::size_t i = 0; i < 20; ++i) record[30 * i + commit] = static_cast<std::byte>(i + 1);
      record.insert(record.begin() + 10, commit, std::byte{7});
      card.commit(key, ticket, {.record = record, .sections = {4, 4, 4}}, result);
    }
    std::vector<std::byte> bytes = files.get(path).value();
    bytes.resize(4 * block_size);
    return bytes;
  }();
  return file;
}

/// Sums every block again, whatever it now holds.
void mend_checksums(std::vector<std::byte>& file) {
  const auto sum = [&](std::size_t at, std::size_t size) {
    const std::uint32_t checksum = journal::crc32c({&file[at], size - 4});
    detail::store_little_endian(&file[at + size - 4], checksum);
    return checksum;
  };
  std::uint32_t previous = sum(0, FileHeader::size);
  for (const std::size_t at : {FileHeader::size, std::size_t{block_size}, std::size_t{2} * block_size}) {
    sum(at, CommitHeader::size);
    std::optional<CommitHeader> commit = unpack<CommitHeader>(Bytes{file}.subspan(at));
    if (!commit) return;
    for (Piece* piece :
         {&commit->payload, &commit->ancestry, &commit->head, &commit->thumbnail, &commit->summary}) {
      if (std::uint64_t{piece->at} + piece->size <= file.size())
        piece->checksum = journal::crc32c({file.data() + piece->at, piece->size});
    }
    commit->previous = previous;
    std::ranges::copy(pack(*commit), &file[at]);
    previous = commit->checksum;
    if (at == 2 * block_size) std::ranges::copy(seal_of(*commit), &file[3 * block_size]);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  HeapBuffer record;
  static_cast<void>(detail::from_code("MCARD" + std::string(data, data + size), nullptr, record));

  // Each three bytes change one byte near the start of a block.
  std::vector<std::byte> file = sound_file();
  detail::store_little_endian(&file[12], static_cast<std::uint32_t>(file.size()));
  for (std::size_t at = 0; at + 3 <= size; at += 3)
    file[data[at] % 3U * block_size + data[at + 1]] = std::byte{data[at + 2]};
  mend_checksums(file);

  SimulatedFiles files;
  FolderCard card{"/", {.files = &files}};
  files.put(path, file);
  if (card.read(key, record).status == Status::empty) std::abort();
  std::byte start[4];
  static_cast<void>(card.peek(key, 0, start));
  static_cast<void>(card.verify(key));
  for (const Copy& copy : card.history(key)) static_cast<void>(card.read(copy, record));

  // Whatever was there, a store that succeeds must be what loads next.
  const Bytes next = std::as_bytes(std::span{data, size});
  if (card.write(key, next) && (!card.read(key, record) || !std::ranges::equal(record.bytes(), next)))
    std::abort();
  return 0;
}
