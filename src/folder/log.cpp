#include "folder/log.hpp"

#include <algorithm>

#include "folder/file_window.hpp"
#include "journal/delta.hpp"
#include "memcard/limits.hpp"

namespace memcard::folder {
namespace {

/// Holds the whole file of a save of up to 20 KB.
constexpr std::size_t first_read = std::size_t{96} << 10U;

class LogReader {
 public:
  LogReader(File& file, const LogRequest& request, Log& log)
      : window_{file, log.info.size}, request_{request}, log_{log} {}

  /// False when the file could not be read.
  bool run() {
    if (!read_header()) return !window_.failed();
    read_commit_headers();
    const bool suspect = !log_.commits.empty() && (!is_sealed() || log_.cause != Cause::none);
    const bool cut_short = log_.commits.size() > request_.last_commit;
    if (cut_short) log_.commits.resize(request_.last_commit + 1);
    HeapBuffer unwanted;
    if (request_.record != nullptr || request_.every_byte || (suspect && !is_compressed())) {
      read_record(request_.record != nullptr ? *request_.record : unwanted);
    }
    if (log_.status == Status::incompatible) return !window_.failed();
    read_ancestry();
    if (request_.every_byte) check_old_pieces();
    if (!cut_short || log_.commits.size() <= request_.last_commit) judge_ending();
    if (log_.commits.empty()) note_damage(Cause::checksum_mismatch, FileHeader::size);
    log_.status = log_.cause == Cause::none ? Status::loaded : Status::recovered;
    if (log_.commits.empty()) log_.status = Status::damaged;
    return !window_.failed();
  }

 private:
  void note_damage(Cause cause, std::uint64_t at) {
    if (log_.cause != Cause::none) return;
    log_.cause = cause;
    log_.damage_at = at;
  }

  bool refuse(Cause cause) {
    log_.status = Status::incompatible;
    log_.cause = cause;
    return false;
  }

  bool read_header() {
    const Bytes start = window_.view(0, FileHeader::size, request_.record != nullptr ? first_read : 1024);
    const std::optional<FileHeader> header = unpack<FileHeader>(start);
    header_sound_ = header.has_value();
    if (!header) {
      // The commits have checksums of their own, so they are still worth reading.
      const Cause cause = has_file_magic(start) ? Cause::checksum_mismatch : Cause::not_a_save;
      note_damage(start.size() < FileHeader::size ? Cause::file_cut : cause, 0);
      return true;
    }
    log_.header = *header;
    if (header->format != FileHeader::current_format ||
        (header->features & ~FileHeader::known_features) != 0) {
      return refuse(Cause::newer_format);
    }
    if (log_.info.size < header->length) note_damage(Cause::file_cut, log_.info.size);
    return true;
  }

  [[nodiscard]] std::uint32_t end() const {
    return log_.commits.empty() ? FileHeader::size : log_.last().end;
  }

  [[nodiscard]] bool follows(const CommitHeader& commit) const {
    const bool first = log_.commits.empty();
    const bool chained = (first && !header_sound_) ||
                         (commit.file == log_.header.id &&
                          commit.previous == (first ? log_.header.checksum : log_.last().checksum));
    bool inside = commit.end >= std::uint64_t{end()} + CommitHeader::size && commit.payload.at >= end();
    for (const Piece& piece :
         {commit.payload, commit.ancestry, commit.head, commit.thumbnail, commit.summary}) {
      inside = inside &&
               std::uint64_t{piece.at} + piece.size <= std::min<std::uint64_t>(commit.end, log_.info.size);
    }
    return chained && inside && commit.number == log_.commits.size() && commit.id.clock != 0 &&
           commit.record_size() <= limits::record_bytes &&
           commit.ancestry.size <= Ancestry::max_writers * Ancestry::entry_size;
  }

  void read_commit_headers() {
    log_.commits.reserve(20);
    while (log_.commits.size() < max_commits) {
      const std::optional<CommitHeader> commit =
          unpack<CommitHeader>(window_.view(end(), CommitHeader::size));
      if (!commit || !follows(*commit)) return;
      log_.header.id = commit->file;
      log_.commits.push_back(*commit);
    }
  }

  bool is_sealed() {
    const auto seal = seal_of(log_.last());
    const Bytes found = window_.view(end(), seal.size());
    return std::equal(found.begin(), found.end(), seal.begin(), seal.end());
  }

  [[nodiscard]] bool is_compressed() const {
    return log_.commits[0].payload.size != log_.commits[0].body_size;
  }

  /// Drops the commits from the first bad delta on.
  std::vector<journal::Delta> read_deltas() {
    std::vector<journal::Delta> deltas;
    if (log_.commits.size() < 2) return deltas;
    deltas.reserve(log_.commits.size());
    const std::uint32_t start = log_.commits[0].end;
    const Bytes all = window_.view(start, end() - start);
    for (std::size_t i = 1; i < log_.commits.size(); ++i) {
      const Piece& piece = log_.commits[i].payload;
      const Bytes bytes =
          piece.at - start + piece.size <= all.size() ? all.subspan(piece.at - start, piece.size) : Bytes{};
      journal::Delta delta;
      if (journal::crc32c(bytes) != piece.checksum ||
          !journal::parse_delta(bytes, log_.commits[i - 1].body_size, delta) ||
          delta.size_after != log_.commits[i].body_size) {
        log_.commits.resize(i);
      } else {
        log_.moves += delta.moves.size();
        deltas.push_back(std::move(delta));
      }
    }
    return deltas;
  }

  bool append_piece(const Piece& piece, Buffer& out) {
    const std::size_t start = out.size();
    return (out.resize(start + piece.size) || refuse(Cause::out_of_memory)) &&
           window_.read(piece, out.data() + start);
  }

  bool append_snapshot(Buffer& out) {
    const CommitHeader& first = log_.commits[0];
    if (!is_compressed()) return append_piece(first.payload, out);
    HeapBuffer frame;
    const std::size_t start = out.size();
    if (!append_piece(first.payload, frame)) return false;
    if (request_.compressor == nullptr) return refuse(Cause::needs_compression);
    return (out.resize(start + first.body_size) || refuse(Cause::out_of_memory)) &&
           request_.compressor->decompress(frame, {out.data() + start, first.body_size});
  }

  /// Falls back to the newest commit whose record is whole.
  void read_record(Buffer& record) {
    const std::vector<journal::Delta> deltas = read_deltas();
    HeapBuffer tail;
    for (; !log_.commits.empty(); log_.commits.pop_back()) {
      record.clear();
      tail.clear();
      const CommitHeader& commit = log_.last();
      if (request_.record != nullptr)
        static_cast<void>(record.reserve(
            is_compressed() ? 0
                            : std::min<std::size_t>(static_cast<std::size_t>(commit.record_size()), end())));
      if (append_piece(commit.head, record) && append_piece(commit.thumbnail, tail) &&
          append_piece(commit.summary, tail))
        break;
    }
    if (log_.commits.empty()) return;
    if (request_.record == nullptr && !is_compressed()) {
      if (!window_.check(log_.commits[0].payload)) log_.commits.clear();
      return;
    }
    const std::size_t body_at = record.size();
    if (!append_snapshot(record)) return log_.commits.clear();
    if (!journal::apply_deltas(std::span{deltas}.first(log_.commits.size() - 1), record, body_at) ||
        !record.append(tail)) {
      refuse(Cause::out_of_memory);
    }
  }

  void read_ancestry() {
    if (log_.commits.empty()) return;
    const Piece& piece = log_.last().ancestry;
    std::byte bytes[Ancestry::max_writers * Ancestry::entry_size];
    if (window_.read(piece, bytes)) {
      log_.ancestry.add_packed({bytes, piece.size});
    } else {
      note_damage(Cause::checksum_mismatch, piece.at);
    }
    for (const CommitHeader& commit : log_.commits) log_.ancestry.add(commit.id);
  }

  void check_old_pieces() {
    std::uint32_t start = 0;
    for (const CommitHeader& commit : log_.commits) {
      for (const Piece& piece : {commit.ancestry, commit.head, commit.thumbnail, commit.summary}) {
        if (piece.at >= start && !window_.check(piece)) note_damage(Cause::checksum_mismatch, piece.at);
      }
      start = commit.end;
    }
  }

  /// What follows the good commits is damage only if something later shows that it was once flushed.
  void judge_ending() {
    if (log_.commits.empty()) return;
    log_.sealed = is_sealed();
    const auto bad = static_cast<std::uint32_t>(log_.commits.size());
    const std::uint64_t limit = std::min<std::uint64_t>(log_.info.size, log_.header.length);
    for (std::uint64_t at = round_up(end()); !log_.sealed && log_.cause == Cause::none && at < limit;
         at += block_size) {
      const Bytes bytes = window_.view(at, CommitHeader::size, first_read);
      const std::optional<Seal> seal = unpack<Seal>(bytes);
      const std::optional<CommitHeader> commit = unpack<CommitHeader>(bytes);
      if ((seal && seal->file == log_.header.id && seal->number >= bad) ||
          (commit && commit->file == log_.header.id && commit->number > bad)) {
        note_damage(Cause::checksum_mismatch, end());
      }
    }
  }

  FileWindow window_;
  const LogRequest& request_;
  Log& log_;
  bool header_sound_ = false;
};

}  // namespace

Log read_log(Disk& disk, std::string path, const LogRequest& request) {
  Log log;
  log.path = std::move(path);
  File file{disk, log.path, Files::Mode::read};
  if (!file && disk.was_missing()) return log;
  disk.fault.io = file ? Io::failed : disk.fault.io;
  if (!file || !file.info(log.info) || !LogReader{file, request, log}.run()) {
    log.status = Status::unavailable;
    log.fault = {disk.fault.io, log.path};
  }
  return log;
}

void Log::report(Result& result) const {
  if (status == Status::unavailable) return fault.report(true, result);
  result.set(status, cause);
  result.detail.clear();
  if (cause != Cause::none) result.detail.append(path);
  if (status == Status::recovered || status == Status::damaged) {
    result.detail.append(" at byte ").append_number(static_cast<std::uint32_t>(damage_at));
  }
}

}  // namespace memcard::folder
