#pragma once

#include <string_view>

#include "memcard/detail/device.hpp"

/// What the library needs from an operating system, besides files. Firmware gets none of it.
namespace memcard::platform {

void lock_process();
void unlock_process();
void write_error_line(std::string_view line);

/// Guards the lists of live cards and saves. One thread may take it many times.
struct ProcessLock {
  ProcessLock() {
    if constexpr (!detail::bare_metal) lock_process();
  }
  ProcessLock(const ProcessLock&) = delete;
  ProcessLock& operator=(const ProcessLock&) = delete;
  ~ProcessLock() {
    if constexpr (!detail::bare_metal) unlock_process();
  }
};

}  // namespace memcard::platform
