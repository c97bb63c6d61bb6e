#include "folder/disk.hpp"

#include <algorithm>
#include <cstring>

#include "folder/paths.hpp"
#include "journal/crc32c.hpp"

namespace memcard::folder {

void Fault::report(bool reading, Result& result) const {
  if (io == Io::full && !reading) {
    result.set(Status::full, Cause::no_room);
  } else {
    const Cause otherwise = reading ? Cause::read_failed : Cause::write_failed;
    result.set(reading ? Status::unavailable : Status::write_failed,
               io == Io::busy ? Cause::locked : otherwise);
  }
  result.detail.clear();
  result.detail.append(path).append(": ").append(describe(io));
}

bool Disk::info(const std::string& path, FileInfo& out) {
  return attempt(path, [&] { return files.info(path, out); });
}

bool Disk::rename(const std::string& from, const std::string& to) {
  return attempt(to, [&] { return files.rename(from, to); });
}

bool Disk::remove(const std::string& path) {
  return attempt(path, [&] { return files.remove(path); }) || was_missing();
}

bool Disk::flush_folder(const std::string& path) { return check(path, files.flush_folder(path)); }

bool Disk::flush_file(const std::string& path) {
  File file{*this, path, Files::Mode::update};
  return file && file.flush();
}

bool Disk::make_folders(const std::string& path) {
  Io io = files.make_folder(path);
  const std::string parent = parent_of(path);
  if (io == Io::not_found && !parent.empty() && parent != path) {
    if (!make_folders(parent)) return false;
    io = files.make_folder(path);
  }
  return io == Io::exists || check(path, io);
}

bool Disk::list(const std::string& folder, std::vector<std::string>& names) {
  const bool listed = attempt(folder, [&] {
    names.clear();
    return files.list(folder, names);
  });
  std::sort(names.begin(), names.end());
  return listed || was_missing();
}

bool Disk::copy(const std::string& from, const std::string& to, std::uint32_t& checksum,
                std::uint64_t limit) {
  File source{*this, from, Files::Mode::read};
  if (!source || !remove(to)) return false;
  File target{*this, to, Files::Mode::create_new};
  std::vector<std::byte> chunk(std::size_t{1} << 18U);
  checksum = 0;
  bool good = static_cast<bool>(target);
  for (std::uint64_t at = 0; good;) {
    std::size_t size = 0;
    const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(chunk.size(), limit - at));
    good = source.read_some(at, {chunk.data(), wanted}, size) && target.write(at, {chunk.data(), size});
    checksum = journal::crc32c({chunk.data(), size}, checksum);
    at += size;
    if (size < chunk.size()) break;
  }
  if (good && target.flush() && target.close()) return true;
  files.remove(to);
  return false;
}

File::File(Disk& disk, std::string path, Files::Mode mode)
    : disk_{disk},
      path_{std::move(path)},
      open_{disk.attempt(path_, [&] { return disk.files.open(path_, mode, handle_); })} {}

File::~File() {
  if (open_) disk_.files.close(handle_);
}

bool File::read_some(std::uint64_t offset, std::span<std::byte> out, std::size_t& size) {
  return disk_.attempt(path_, [&] { return disk_.files.read(handle_, offset, out, size); });
}

bool File::holds(std::uint64_t offset, Bytes bytes) {
  std::byte found[128];
  std::size_t size = 0;
  return read_some(offset, std::span{found}.first(bytes.size()), size) && size == bytes.size() &&
         std::memcmp(found, bytes.data(), size) == 0;
}

bool File::write(std::uint64_t offset, Bytes bytes) {
  return bytes.empty() || disk_.attempt(path_, [&] { return disk_.files.write(handle_, offset, bytes); });
}

bool File::write_zeros(std::uint64_t from, std::uint64_t to) {
  return from >= to || write(from, std::vector<std::byte>(static_cast<std::size_t>(to - from)));
}

bool File::lock(unsigned patience_ms) {
  return disk_.attempt(path_, [&] { return disk_.files.try_lock(handle_); }, patience_ms);
}

bool File::close() {
  open_ = false;
  return disk_.check(path_, disk_.files.close(handle_));
}

}  // namespace memcard::folder
