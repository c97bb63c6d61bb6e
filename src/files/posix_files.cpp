#include <dirent.h>
#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "memcard/files.hpp"

namespace memcard {
namespace {

Io last_error() {
  switch (errno) {
    case ENOENT: return Io::not_found;
    case EEXIST: return Io::exists;
    case EACCES:
    case EPERM:
    case EROFS: return Io::denied;
    case EAGAIN:
    case EBUSY:
    case ETXTBSY: return Io::busy;
    case ENOSPC:
    case EDQUOT:
    case EFBIG: return Io::full;
    case EXDEV: return Io::other_volume;
    case ELOOP: return Io::unreachable;
    case EISDIR:
    case ENOTDIR: return Io::wrong_type;
    default: return Io::failed;
  }
}

template <class Call>
auto uninterrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

template <class Call>
Io checked(Call call) {
  return uninterrupted(call) < 0 ? last_error() : Io::ok;
}

/// `ENOENT` also comes from a dangling link, which must not pass for "no save".
Io why_missing(std::string path) {
  struct stat status{};
  while (::lstat(path.c_str(), &status) != 0) {
    const std::size_t slash = path.rfind('/');
    if (slash == std::string::npos || slash == 0) return Io::not_found;
    path.resize(slash);
  }
  return S_ISLNK(status.st_mode) && ::stat(path.c_str(), &status) != 0 ? Io::unreachable : Io::not_found;
}

/// Of `path`, or of the open `file` when the path is empty. Asking Linux when a file changed would make it
/// stamp the next write finely, and some file systems then write the inode at every flush.
bool look_up(int file, const char* path, FileInfo& out, bool& regular) {
#ifdef STATX_INO
  struct statx found{};
  if (::statx(file, path, AT_EMPTY_PATH, STATX_TYPE | STATX_INO | STATX_SIZE | STATX_BTIME, &found) == 0) {
    // An inode's number is soon used again, as by a file that is restored from a backup.
    const auto born = (static_cast<std::uint64_t>(found.stx_btime.tv_sec) << 30U) + found.stx_btime.tv_nsec;
    out = {found.stx_ino + ((found.stx_mask & STATX_BTIME) != 0 ? born : 0), found.stx_size};
    regular = S_ISREG(found.stx_mode);
    return true;
  }
  if (errno != EPERM && errno != ENOSYS) return false;  // an old sandbox may forbid the call itself
#endif
  struct stat status{};
  if ((path[0] == '\0' ? ::fstat(file, &status) : ::stat(path, &status)) != 0) return false;
  out = {status.st_ino, static_cast<std::uint64_t>(status.st_size)};
  regular = S_ISREG(status.st_mode);
  return true;
}

int descriptor(Files::Handle file) { return static_cast<int>(file); }

class PosixFiles final : public Files {
 public:
  Io open(const std::string& path, Mode mode, Handle& file) override {
    static constexpr int flags[] = {O_RDONLY, O_RDWR, O_RDWR | O_CREAT | O_EXCL, O_RDWR | O_CREAT};
    // O_NONBLOCK keeps a named pipe at the path from hanging the game.
    file = uninterrupted(
        [&] { return ::open(path.c_str(), flags[static_cast<int>(mode)] | O_CLOEXEC | O_NONBLOCK, 0666); });
    if (file >= 0) return Io::ok;
    return errno == ENOENT ? why_missing(path) : last_error();
  }

  Io close(Handle file) override {
    return ::close(descriptor(file)) == 0 || errno == EINTR ? Io::ok : last_error();
  }

  Io info(Handle file, FileInfo& out) override {
    bool regular = false;
    if (!look_up(descriptor(file), "", out, regular)) return last_error();
    return regular ? Io::ok : Io::wrong_type;
  }

  Io read(Handle file, std::uint64_t offset, std::span<std::byte> out, std::size_t& size) override {
    for (size = 0; size < out.size();) {
      const ssize_t count = uninterrupted([&] {
        return ::pread(descriptor(file), &out[size], out.size() - size, static_cast<off_t>(offset + size));
      });
      if (count < 0) return last_error();
      if (count == 0) break;
      size += static_cast<std::size_t>(count);
    }
    return Io::ok;
  }

  Io write(Handle file, std::uint64_t offset, Bytes bytes) override {
    for (std::size_t done = 0; done < bytes.size();) {
      const ssize_t count = uninterrupted([&] {
        return ::pwrite(descriptor(file), &bytes[done], bytes.size() - done,
                        static_cast<off_t>(offset + done));
      });
      if (count <= 0) return count < 0 ? last_error() : Io::failed;
      done += static_cast<std::size_t>(count);
    }
    return Io::ok;
  }

  Io resize(Handle file, std::uint64_t size) override {
    return checked([&] { return ::ftruncate(descriptor(file), static_cast<off_t>(size)); });
  }

  Io flush(Handle file) override {
#ifdef __APPLE__
    // fsync stops at the drive's cache there. Some network volumes have nothing better.
    if (::fcntl(descriptor(file), F_FULLFSYNC) == 0) return Io::ok;
    if (errno != ENOTSUP && errno != EINVAL && errno != ENOTTY) return last_error();
    return checked([&] { return ::fsync(descriptor(file)); });
#else
    return checked([&] { return ::fdatasync(descriptor(file)); });
#endif
  }

#ifdef SYNC_FILE_RANGE_WRITE
  void start_flush(Handle file, std::uint64_t offset, std::size_t size) override {
    ::sync_file_range(descriptor(file), static_cast<off_t>(offset), static_cast<off_t>(size),
                      SYNC_FILE_RANGE_WRITE);
  }
#endif

  Io try_lock(Handle file) override {
    if (uninterrupted([&] { return ::flock(descriptor(file), LOCK_EX | LOCK_NB); }) == 0) return Io::ok;
    // A volume without locks is still guarded by the conflict check.
    return errno == ENOLCK || errno == ENOTSUP || errno == ENOSYS ? Io::ok : last_error();
  }

  Io info(const std::string& path, FileInfo& out) override {
    bool regular = false;
    if (look_up(AT_FDCWD, path.c_str(), out, regular)) return Io::ok;
    return errno == ENOENT ? why_missing(path) : last_error();
  }

  Io folder_stamp(const std::string& folder, std::int64_t& stamp) override {
    struct stat status{};
    if (::stat(folder.c_str(), &status) != 0) return last_error();
#ifdef __APPLE__
    const timespec modified = status.st_mtimespec;
#else
    const timespec modified = status.st_mtim;
#endif
    stamp = (static_cast<std::int64_t>(modified.tv_sec) << 30U) ^ modified.tv_nsec;
    return Io::ok;
  }

  Io rename(const std::string& from, const std::string& to) override {
    return checked([&] { return std::rename(from.c_str(), to.c_str()); });
  }

  Io replace(const std::string& from, const std::string& to, const std::string& displaced) override {
#ifdef RENAME_EXCHANGE
    const auto rename_with = [&](unsigned flag) {
      return ::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), flag) == 0;
    };
    do {
      if (rename_with(RENAME_EXCHANGE)) {
        const Io moved = rename(from, displaced);
        if (moved != Io::ok) rename_with(RENAME_EXCHANGE);
        return moved;
      }
      if (errno == ENOENT && rename_with(RENAME_NOREPLACE)) return Io::ok;
    } while (errno == EEXIST);
    if (errno != EINVAL && errno != ENOSYS && errno != ENOTSUP && errno != EPERM) return last_error();
#endif
    const bool linked = ::link(to.c_str(), displaced.c_str()) == 0;
    const Io moved = rename(from, to);
    if (moved != Io::ok && linked) ::unlink(displaced.c_str());
    return moved;
  }

  Io remove(const std::string& path) override {
    return checked([&] { return ::unlink(path.c_str()); });
  }

  Io make_folder(const std::string& path) override {
    return checked([&] { return ::mkdir(path.c_str(), 0777); });
  }

  Io flush_folder(const std::string& path) override {
    const int folder =
        uninterrupted([&] { return ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); });
    if (folder < 0) return last_error();
    // EINVAL: this file system has no way to flush a folder.
    const Io flushed =
        uninterrupted([&] { return ::fsync(folder); }) == 0 || errno == EINVAL ? Io::ok : last_error();
    ::close(folder);
    return flushed;
  }

  Io list(const std::string& folder, std::vector<std::string>& names) override {
    DIR* const stream = ::opendir(folder.c_str());
    if (stream == nullptr) return errno == ENOENT ? why_missing(folder) : last_error();
    for (errno = 0; const dirent* entry = ::readdir(stream); errno = 0) {
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
    }
    const Io listed = errno == 0 ? Io::ok : last_error();
    ::closedir(stream);
    return listed;
  }

  std::string user_folder() override {
#ifdef __APPLE__
    constexpr const char* under_home = "/Library/Application Support";
#else
    constexpr const char* under_home = "/.local/share";
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && data[0] == '/') return data;
#endif
    const char* home = std::getenv("HOME");
    passwd user{};
    passwd* found = nullptr;
    char strings[4096];
    if ((home == nullptr || home[0] != '/') &&
        ::getpwuid_r(::getuid(), &user, strings, sizeof strings, &found) == 0) {
      home = found != nullptr ? user.pw_dir : nullptr;
    }
    return home != nullptr && home[0] == '/' ? std::string{home} + under_home : std::string{};
  }

  std::int64_t now() override { return std::time(nullptr); }

  std::uint64_t random() override {
    std::uint64_t number = 0;
    if (::getentropy(&number, sizeof number) == 0) return number;
    timespec time{};
    ::clock_gettime(CLOCK_REALTIME, &time);
    return (static_cast<std::uint64_t>(time.tv_sec ^ ::getpid()) << 30U) ^
           static_cast<std::uint64_t>(time.tv_nsec);
  }

  void sleep(unsigned milliseconds) override { ::usleep(milliseconds * 1000); }
};

}  // namespace

Files& system_files() {
  static Files* const files = new PosixFiles;
  return *files;
}

}  // namespace memcard
