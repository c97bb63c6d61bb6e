// Each case must fail to compile, with one error. The CMake file says what that error must name.
#include <memory>
#include <vector>

#include "memcard/save.hpp"

struct Texture;

class Hidden {
  [[maybe_unused]] int secret_ = 0;
};

struct Explicit {
  explicit Explicit() = default;
};

struct Inner {
  int fine;
#if defined(POINTER)
  Texture* culprit;
#elif defined(NESTED_POINTER)
  std::vector<const char*> culprit;
#elif defined(SHARED)
  std::shared_ptr<int> culprit;
#elif defined(UNLISTED)
  Hidden culprit;
#elif defined(UNCOUNTED)
  Explicit last = Explicit();
#endif
};

#ifdef MISSPELT
constexpr auto memcard_notes(memcard::Type<Inner> /*type*/) { return memcard::renamed("old", "fien"); }
#endif

struct Progress {
  std::vector<Inner> inners;
};

int main() { return memcard::Save<Progress>{"game"}.store() ? 0 : 1; }
