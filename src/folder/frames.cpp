#include "folder/frames.hpp"

#include <algorithm>
#include <cstring>

#include "journal/crc32c.hpp"
#include "journal/delta.hpp"

namespace memcard::folder {
namespace {

constexpr std::uint32_t spare_size = 0x10000;

struct Split {
  Split(Bytes record, const Sections& sections)
      : head{record.first(sections.head)},
        body{record.subspan(sections.head,
                            record.size() - sections.head - sections.thumbnail - sections.summary)},
        thumbnail{record.subspan(sections.head + body.size(), sections.thumbnail)},
        summary{record.last(sections.summary)} {}

  Bytes head;
  Bytes body;
  Bytes thumbnail;
  Bytes summary;
};

Piece piece_of(Bytes bytes, std::size_t at) {
  return {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(bytes.size()), journal::crc32c(bytes)};
}

bool same(Bytes a, Bytes b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0);
}

}  // namespace

Snapshot::Snapshot(const Draft& draft, const Ancestry& ancestry, const Options& options)
    : front_(FileHeader::size + CommitHeader::size) {
  const Split record{draft.record, draft.sections};
  constexpr std::size_t worth_compressing = 512;
  const bool compress = options.compressor != nullptr && record.body.size() >= worth_compressing &&
                        options.compressor->compress(record.body, compressed_) &&
                        compressed_.size() < record.body.size();
  payload_ = compress ? compressed_.bytes() : record.body;

  const auto add = [&](Bytes bytes) {
    front_.insert(front_.end(), bytes.begin(), bytes.end());
    return piece_of(bytes, front_.size() - bytes.size());
  };
  CommitHeader commit{.file = options.file_id,
                      .body_size = static_cast<std::uint32_t>(record.body.size()),
                      .id = draft.id,
                      .time = draft.time};
  commit.ancestry = add(ancestry.pack());
  commit.head = add(record.head);
  commit.summary = add(record.summary);
  commit.thumbnail = add(record.thumbnail);
  commit.payload = piece_of(payload_, front_.size());
  const std::size_t used = front_.size() + payload_.size();
  commit.end = static_cast<std::uint32_t>(options.compact ? used : round_up(used));

  const std::size_t stored = draft.record.size() - record.body.size() + payload_.size();
  const std::size_t length =
      options.compact ? used + Seal::size : (stored + stored / 4 + spare_size) / block_size * block_size;
  log_.header = {.features = compress ? FileHeader::compressed : std::uint16_t{0},
                 .length = static_cast<std::uint32_t>(length),
                 .id = options.file_id,
                 .tag = options.tag};
  std::memcpy(front_.data(), pack(log_.header).data(), FileHeader::size);
  commit.previous = log_.header.checksum;
  std::memcpy(&front_[FileHeader::size], pack(commit).data(), CommitHeader::size);

  log_.status = Status::loaded;
  log_.sealed = true;
  log_.commits = {commit};
  log_.ancestry = ancestry;
  log_.ancestry.add(draft.id);
}

bool Snapshot::write(File& file, bool durable) const {
  if (!file.write(0, front_)) return false;
  // The disk works on one chunk while the next is copied. Chunks end on a block, so none is written twice.
  constexpr std::size_t chunk = std::size_t{1} << 20U;
  const std::size_t used = front_.size() + payload_.size();
  for (std::size_t at = front_.size(); at < used;) {
    const std::size_t next = std::min(used, (at / chunk + 1) * chunk);
    if (!file.write(at, payload_.subspan(at - front_.size(), next - at))) return false;
    if (durable && next != used) file.start_flush(next - chunk, chunk);
    at = next;
  }
  if (!durable) return true;
  const std::uint32_t filled = first_filled(log_);
  return file.write_zeros(used, filled) &&
         (filled == log_.header.length || file.resize(log_.header.length)) && file.flush();
}

bool write_copy(Disk& disk, const std::string& path, const Snapshot& snapshot) {
  const Log& log = snapshot.log();
  File file{disk, path, Files::Mode::update_or_create};
  return file && snapshot.write(file, false) && file.write(log.last().end, seal_of(log.last())) &&
         file.resize(log.header.length) && file.close();
}

std::uint32_t first_filled(const Log& log) {
  return std::min(log.header.length, log.commits[0].end + fill_size);
}

std::optional<DeltaFrame> make_delta_frame(const Log& log, Bytes before, const Draft& draft) {
  const CommitHeader& last = log.last();
  const std::size_t size = draft.record.size();
  const bool worn = log.commits.size() == max_commits || log.moves * log.commits.size() > size / 16 + 0x4000;
  const bool too_roomy = log.header.length > 2 * size + spare_size;
  // The last block is for the seal.
  if (worn || too_roomy || last.end % block_size != 0 ||
      std::uint64_t{last.end} + 2 * block_size > log.header.length)
    return std::nullopt;
  const std::size_t room = (log.header.length - last.end) / block_size * block_size - block_size;

  const Split old{before, last.sections()};
  const Split now{draft.record, draft.sections};
  DeltaFrame frame{.bytes = {}, .header = last};
  CommitHeader& commit = frame.header;
  HeapBuffer& bytes = frame.bytes;
  bool fits = bytes.reserve(block_size + Seal::size) && bytes.resize(CommitHeader::size);
  const auto add_if_changed = [&](Piece& piece, Bytes was, Bytes is) {
    if (same(was, is)) return;
    piece = piece_of(is, last.end + bytes.size());
    fits = fits && bytes.size() + is.size() < room && bytes.append(is);
  };
  add_if_changed(commit.head, old.head, now.head);
  add_if_changed(commit.summary, old.summary, now.summary);
  add_if_changed(commit.thumbnail, old.thumbnail, now.thumbnail);
  const std::size_t delta_at = bytes.size();
  const std::size_t budget = std::min(room - delta_at, std::max<std::size_t>(size / 5, 4 * block_size));
  if (!fits || !journal::encode_delta(old.body, now.body, budget, bytes, frame.moves)) return std::nullopt;
  // A body that stays in place has one move, and costs a load nothing to compose.
  if (frame.moves == 1 && old.body.size() == now.body.size()) frame.moves = 0;

  const std::size_t used = bytes.size();
  commit.payload = piece_of(bytes.bytes().subspan(delta_at), last.end + delta_at);
  commit.number = last.number + 1;
  commit.previous = last.checksum;
  commit.body_size = static_cast<std::uint32_t>(now.body.size());
  commit.id = draft.id;
  commit.time = draft.time;
  commit.end = static_cast<std::uint32_t>(last.end + round_up(used));
  std::memcpy(bytes.data(), pack(commit).data(), CommitHeader::size);
  if (!bytes.resize(commit.end - last.end)) return std::nullopt;
  std::memset(bytes.data() + used, 0, bytes.size() - used);
  if (!bytes.append(seal_of(commit))) return std::nullopt;
  return frame;
}

}  // namespace memcard::folder
