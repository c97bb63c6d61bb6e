#include <cstdio>

#include "memcard/formats/nsmbw.hpp"
#include "memcard/save.hpp"

struct Progress {
  int gold = 0;
};

/// Prints the gold that it found, and stores one more.
int main() {
  memcard::Save<Progress> save{"installed"};
  save.load();
  std::printf("%d\n", save.data.gold++);
  memcard::nsmbw::File file;
  return save.store() && file.read(file.write()) ? 0 : 1;
}
