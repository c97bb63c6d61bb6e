#pragma once

#include <optional>

#include "folder/log.hpp"
#include "folder/paths.hpp"

namespace memcard::folder {

/// A slot's save file, judged against this machine's own copies.
struct Survey {
  /// What a load gives. It may be the file's.
  [[nodiscard]] const Log& state() const { return backup ? *backup : file; }
  void report(Result& result) const;

  Status status = Status::empty;
  Log file;
  /// Set when the file is damaged and a copy holds a newer state, or is missing and has a stand-in.
  std::optional<Log> backup;
  /// This machine's last state, when `state()` lacks it. It must be kept before the copies are replaced.
  std::optional<Log> stray;
};

/// `file` is the save file as read with `request`, whose record is replaced when a backup is chosen.
/// Take the lock first, or another instance's commit can pass for a fork.
[[nodiscard]] Survey survey(Disk& disk, const Paths& paths, Log file, const LogRequest& request);

}  // namespace memcard::folder
