// The input says how far to play, and then which words of the state to overwrite before resuming.

#include <cstdint>
#include <cstring>

#include "memcard/story/compiler.hpp"
#include "wander.hpp"

namespace {

constexpr const char* script = R"(
  VAR n = 0 FORMERLY m
  VAR t = "text"
  #A
    FORMERLY Z
    SCENE sky = grey
    SET n += random(1, 3)
    > {n} {t}
    CALL B IF n > 1
    DECISION
      - Once, C ONCE
      - Again, A
  #B
    > ...
    DO thud({t})
    > ...
    GOTO C IF visits(A) > 4
  #C
    SET t = "other"
    > Here is a line with words of its own.
    GOTO A IF n < 6)";

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace memcard::story;
  static const Compiled compiled = compile(script);
  if (size == 0) return 0;
  State<fuzz::room> state;
  Runner runner{compiled.story(), state};
  fuzz::wander(runner, data[0] % 64);

  std::uint32_t words[sizeof state / 4];
  std::memcpy(words, &state, sizeof words);
  for (std::size_t at = 1; at + 6 <= size; at += 6) {
    std::uint32_t& word = words[(data[at] + 256U * (data[at + 1] & 0x7FU)) % std::size(words)];
    std::memcpy(&word, data + at + 2, 4);
    if (data[at + 1] >= 0x80) word = words[word % std::size(words)];
  }
  std::memcpy(static_cast<void*>(&state), words, sizeof words);
  const Resumed resumed = runner.resume();
  fuzz::require(resumed || std::memcmp(&state, words, sizeof words) == 0);
  if (resumed.fault == Fault::state_full) fuzz::require(runner.forget_unknown().fault != Fault::state_full);
  fuzz::wander(runner, 30);
  runner.jump("B");
  fuzz::wander(runner, 5);
  return 0;
}
