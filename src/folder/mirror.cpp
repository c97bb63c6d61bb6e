#include "folder/mirror.hpp"

namespace memcard::folder::mirror {

bool matches(Disk& disk, const Paths& paths, const Log& log) {
  File file{disk, paths.mirror(), Files::Mode::read};
  return file && file.holds(log.last().end, seal_of(log.last()));
}

bool refresh(Disk& disk, const Paths& paths, const Log& log) {
  std::uint32_t checksum = 0;
  if (!disk.make_folders(paths.local) ||
      !disk.copy(paths.file, paths.scratch(), checksum, log.last().end + Seal::size))
    return false;
  // A sync client may have replaced the file since it was read.
  File copy{disk, paths.scratch(), Files::Mode::update};
  const bool right = copy && copy.holds(log.last().end, seal_of(log.last())) &&
                     copy.resize(log.header.length) && copy.close();
  if (right && disk.rename(paths.scratch(), paths.mirror())) return true;
  disk.remove(paths.scratch());
  return false;
}

bool append(Disk& disk, const Paths& paths, const CommitHeader& before, const DeltaFrame& frame) {
  File file{disk, paths.mirror(), Files::Mode::update};
  return file && file.holds(before.end, seal_of(before)) && file.write(before.end, frame.bytes);
}

bool replace(Disk& disk, const Paths& paths, const Snapshot& snapshot) {
  return write_copy(disk, paths.scratch(), snapshot) && disk.rename(paths.scratch(), paths.mirror());
}

bool overwrite(Disk& disk, const Paths& paths, const Snapshot& snapshot) {
  return write_copy(disk, paths.mirror(), snapshot);
}

}  // namespace memcard::folder::mirror
