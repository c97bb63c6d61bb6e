#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <ostream>
#include <string>
#include <vector>

#include "memcard/save.hpp"

namespace memcard {

inline std::ostream& operator<<(std::ostream& out, Status status) { return out << name(status); }
inline std::ostream& operator<<(std::ostream& out, Cause cause) {
  return out << "cause " << static_cast<int>(cause);
}

namespace testing {

using ByteVector = std::vector<std::byte>;

inline ::testing::AssertionResult gave(const Result& result, Status status) {
  if (result.status == status) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "wanted " << status << ", got " << result.message().c_str();
}

inline ::testing::AssertionResult gave(const Result& result, Status status, Cause cause) {
  if (result.cause == cause) return gave(result, status);
  return ::testing::AssertionFailure() << "wanted " << cause << ", got " << result.message().c_str();
}

inline bool says(const Result& result, std::string_view text) {
  return result.message().find(text) != std::string_view::npos;
}

inline Bytes bytes_of(std::string_view text) { return std::as_bytes(std::span{text}); }
inline ByteVector copy_of(Bytes bytes) { return {bytes.begin(), bytes.end()}; }

inline ByteVector read_file(const std::filesystem::path& path) {
  ByteVector bytes(std::filesystem::file_size(path));
  std::ifstream{path, std::ios::binary}.read(reinterpret_cast<char*>(bytes.data()),
                                             static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

inline void write_file(const std::filesystem::path& path, Bytes bytes) {
  std::ofstream{path, std::ios::binary}.write(reinterpret_cast<const char*>(bytes.data()),
                                              static_cast<std::streamsize>(bytes.size()));
}

/// A real folder that goes away with the test.
class TemporaryFolder {
 public:
  TemporaryFolder() {
    for (int i = 0; !std::filesystem::create_directory(path = base() / ("memcard-" + std::to_string(i)));)
      ++i;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path;

 private:
  static std::filesystem::path base() { return std::filesystem::temp_directory_path(); }
};

/// Collects what the error hook gets, in place of printing it.
class HookLog {
 public:
  HookLog()
      : before_{
            set_error_hook([](Key /*key*/, const Result& result) { statuses().push_back(result.status); })} {
    statuses().clear();
  }
  HookLog(const HookLog&) = delete;
  HookLog& operator=(const HookLog&) = delete;
  ~HookLog() { set_error_hook(before_); }

  static std::vector<Status>& statuses() {
    static thread_local std::vector<Status> all;
    return all;
  }

 private:
  ErrorHook before_;
};

}  // namespace testing
}  // namespace memcard
