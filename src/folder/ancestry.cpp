#include "folder/ancestry.hpp"

#include <algorithm>

#include "memcard/detail/endian.hpp"

namespace memcard::folder {

void Ancestry::add(CommitId id) {
  for (CommitId& known : latest_) {
    if (known.writer != id.writer) continue;
    known.clock = std::max(known.clock, id.clock);
    return;
  }
  if (latest_.size() == max_writers) {
    latest_.erase(std::min_element(latest_.begin(), latest_.end(),
                                   [](CommitId a, CommitId b) { return a.clock < b.clock; }));
  }
  latest_.push_back(id);
}

void Ancestry::add(const Ancestry& other) {
  for (const CommitId id : other.latest_) add(id);
}

std::uint64_t Ancestry::latest(std::uint64_t writer) const {
  const auto found =
      std::find_if(latest_.begin(), latest_.end(), [&](CommitId id) { return id.writer == writer; });
  return found == latest_.end() ? 0 : found->clock;
}

std::vector<std::byte> Ancestry::pack() const {
  std::vector<std::byte> bytes(latest_.size() * entry_size);
  for (std::size_t i = 0; i < latest_.size(); ++i) {
    detail::store_little_endian(&bytes[i * entry_size], latest_[i].writer);
    detail::store_little_endian(&bytes[i * entry_size + 8], latest_[i].clock);
  }
  return bytes;
}

void Ancestry::add_packed(Bytes bytes) {
  for (; bytes.size() >= entry_size; bytes = bytes.subspan(entry_size)) {
    add({detail::load_little_endian<std::uint64_t>(bytes.data()),
         detail::load_little_endian<std::uint64_t>(&bytes[8])});
  }
}

}  // namespace memcard::folder
