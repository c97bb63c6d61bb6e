// What GoogleTest needs on a board whose console is QEMU's.
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "firmware/rig/startup.hpp"

extern "C" {
void initialise_monitor_handles();

char* getcwd(char* path, std::size_t size) { return std::strncpy(path, "/", size); }
int mkdir(const char* /*path*/, mode_t /*mode*/) { return -1; }
void _fini() {}
}

void memcard::rig::exit(int status) {
  std::fflush(stdout);
  _exit(status);
}

int main() {
  initialise_monitor_handles();
  testing::InitGoogleTest();
  return RUN_ALL_TESTS();
}
