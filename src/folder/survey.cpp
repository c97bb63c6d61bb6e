#include "folder/survey.hpp"

#include <utility>

#include "folder/conflicted.hpp"

namespace memcard::folder {
namespace {

/// The newer of this machine's two copies. The mirror is, unless a power cut caught it unflushed.
Log read_witness(Disk& disk, const Paths& paths) {
  Log mirror = read_log(disk, paths.mirror());
  if (mirror.status == Status::incompatible) return mirror;
  Log previous = read_log(disk, paths.previous());
  const bool behind = previous.has_state() &&
                      (!mirror.has_state() || (previous.contains(mirror) && !mirror.contains(previous)));
  return behind ? std::move(previous) : std::move(mirror);
}

void recover(Disk& disk, const Paths& paths, const LogRequest& request, Survey& found) {
  for (const std::string& path : {paths.mirror(), paths.previous()}) {
    HeapBuffer record;
    Log copy = read_log(disk, path, {.record = &record, .compressor = request.compressor});
    const Log& best = found.state();
    if (!copy.has_state() || (best.has_state() && (best.contains(copy) || !copy.contains(best)))) continue;
    found.backup = std::move(copy);
    if (request.record != nullptr) *request.record = std::move(record);
  }
  if (found.state().has_state()) found.status = Status::recovered;
}

}  // namespace

Survey survey(Disk& disk, const Paths& paths, Log file, const LogRequest& request) {
  Survey found{.status = file.status, .file = std::move(file), .backup = {}, .stray = {}};
  Log witness = read_witness(disk, paths);
  const bool file_lacks_witness = witness.has_state() && !found.file.contains(witness);
  if (found.status == Status::loaded && file_lacks_witness) {
    // An older copy of the same file would be sealed. This one has lost its end.
    const bool lost_its_end =
        !found.file.sealed && found.file.header.id == witness.header.id && witness.contains(found.file);
    found.status = lost_its_end ? Status::recovered : Status::diverged;
    if (lost_its_end) {
      found.file.status = Status::recovered;
      found.file.cause = Cause::checksum_mismatch;
      found.file.damage_at = found.file.last().end;
    }
  }
  if (found.status == Status::recovered || found.status == Status::damaged)
    recover(disk, paths, request, found);
  if (const std::optional<Log> side =
          found.status == Status::empty ? find_stand_in(disk, paths) : std::nullopt) {
    found.backup = read_log(disk, side->path, request);
    found.status = found.backup->has_state() ? Status::diverged : found.backup->status;
  }
  if (witness.status == Status::incompatible || (witness.has_state() && !found.state().contains(witness))) {
    found.stray = std::move(witness);
  }
  return found;
}

void Survey::report(Result& result) const {
  (file.status == Status::empty ? state() : file).report(result);
  if (status == Status::diverged) {
    result.cause = Cause::other_branch;
    result.detail.clear();
    result.detail.append(state().path);
  }
  result.status = status;
}

}  // namespace memcard::folder
