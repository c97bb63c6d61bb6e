#include "folder/installer.hpp"

namespace memcard::folder {

bool Installer::sweep(const Ancestry& known) {
  for (const bool beside : {false, true}) {
    for (const char* const name : {"new", "old"}) {
      const std::string path = paths_.staging(beside, name);
      if (FileInfo info; !disk_.info(path, info)) {
        if (disk_.was_missing()) continue;
        return false;
      }
      // Our own new file is sealed only once it is in place, so a sealed one here was displaced.
      const Log log = read_log(disk_, path);
      const bool unknown = log.status == Status::unavailable || log.status == Status::incompatible ||
                           (log.has_state() && log.sealed && !known.contains(log.last().id));
      if (!(unknown ? kept_.move_in(log.path, Copy::Sort::branch) : disk_.remove(log.path))) return false;
    }
  }
  return disk_.remove(paths_.scratch());
}

bool Installer::stage(const Snapshot& snapshot) {
  File file{disk_, staged(), Files::Mode::create_new};
  return file && snapshot.write(file, true) && file.close() &&
         disk_.attempt(paths_.file, [&] { return disk_.files.replace(staged(), paths_.file, displaced()); });
}

Installer::Outcome Installer::install(const Snapshot& snapshot, const std::optional<Expected>& expected,
                                      bool anything) {
  bool placed = stage(snapshot);
  if (!placed && disk_.fault.io == Io::other_volume && disk_.remove(staged())) {
    beside_ = true;
    placed = stage(snapshot);
  }
  if (!placed) {
    // The name may hold the old file, if the exchange could not be taken back.
    const Fault fault = disk_.fault;
    if (!read_log(disk_, staged()).sealed) disk_.remove(staged());
    disk_.fault = fault;
    return Outcome::failed;
  }

  FileInfo old;
  // One that cannot be looked at stays where it is, for the next sweep to judge.
  has_displaced_ = disk_.info(displaced(), old);
  const bool intruder = has_displaced_ && !anything && !is_displaced(old, expected);
  if (intruder || !disk_.flush_folder(paths_.saves)) {
    const Fault fault = disk_.fault;
    if (has_displaced_ || !expected) undo();
    disk_.fault = fault;
    return intruder ? Outcome::intruder : Outcome::failed;
  }
  return Outcome::installed;
}

bool Installer::is_displaced(const FileInfo& found, const std::optional<Expected>& expected) {
  if (!expected || found != expected->info) return false;
  if (!expected->last) return true;
  const Log log = read_log(disk_, displaced());
  return log.status == Status::unavailable ||
         (log.has_state() && log.last().checksum == expected->last->checksum);
}

void Installer::undo() {
  if (!has_displaced_) {
    disk_.remove(paths_.file);
  } else if (!disk_.rename(displaced(), paths_.file)) {
    return;
  }
  disk_.flush_folder(paths_.saves);
}

bool Installer::retire_as_previous() {
  if (!has_displaced_) return false;
  std::uint32_t checksum = 0;
  const bool moved = beside_ ? disk_.copy(displaced(), paths_.scratch(), checksum) &&
                                   disk_.rename(paths_.scratch(), paths_.previous())
                             : disk_.rename(displaced(), paths_.previous());
  if (beside_ || !moved) discard();
  return moved;
}

bool Installer::retire_as(Copy::Sort sort) { return !has_displaced_ || kept_.move_in(displaced(), sort); }

void Installer::discard() {
  if (has_displaced_) disk_.remove(displaced());
}

}  // namespace memcard::folder
