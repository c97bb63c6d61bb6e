#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "folder/frames.hpp"
#include "folder/kept.hpp"

namespace memcard::folder {

/// Puts a new file at a slot's path. Use it under the game's lock.
class Installer {
 public:
  enum class Outcome : std::uint8_t { installed, intruder, failed };

  /// The file that the caller judged.
  struct Expected {
    FileInfo info;
    /// Set for a sealed file, which a sync client may have written over in place.
    std::optional<CommitHeader> last;
  };

  Installer(Disk& disk, const Paths& paths, Kept& kept) : disk_{disk}, paths_{paths}, kept_{kept} {}

  /// Clears what an interrupted store left. A save among it that `known` lacks is kept.
  bool sweep(const Ancestry& known);

  /// `expected` is nothing when there was no file. Anything else at the
  /// path is an `intruder` and is put back, unless `anything` is set. After a failure the old file is back
  /// too, if the disk allows.
  Outcome install(const Snapshot& snapshot, const std::optional<Expected>& expected, bool anything);

  /// After `installed`, one of these disposes of the old file. The first is true when it is now `previous`.
  bool retire_as_previous();
  bool retire_as(Copy::Sort sort);
  void discard();

 private:
  bool stage(const Snapshot& snapshot);
  bool is_displaced(const FileInfo& found, const std::optional<Expected>& expected);
  void undo();
  [[nodiscard]] std::string staged() const { return paths_.staging(beside_, "new"); }
  [[nodiscard]] std::string displaced() const { return paths_.staging(beside_, "old"); }

  Disk& disk_;
  const Paths& paths_;
  Kept& kept_;
  /// Set when `saves/` is on another volume than `local/`, as when it links to a sync client's folder.
  bool beside_ = false;
  bool has_displaced_ = false;
};

}  // namespace memcard::folder
