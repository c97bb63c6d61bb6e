// Measures one round on the script that compare.js names, and prints the figures as JSON.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <memory>
#include <new>
#include <vector>

#include "memcard/codec.hpp"
#include "memcard/story.hpp"
#include "memcard/story/compiler.hpp"

namespace {

std::size_t allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  void* memory = std::malloc(size);
  return memory != nullptr ? memory : throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace {

namespace story = memcard::story;

constexpr story::Capacity room{.sections = 20'000, .effects = 512};

struct Progress {
  story::State<room> story;
};

template <class Work>
double median_seconds(int times, const Work& work) {
  std::vector<double> seconds;
  for (; times != 0; --times) {
    const auto start = std::chrono::steady_clock::now();
    if (!work()) std::abort();
    seconds.push_back(std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count());
  }
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2];
}

/// The same walk as in compare.js.
struct Walk {
  void step(story::RunnerBase& runner) {
    const story::Event event = runner.next();
    if (!event) std::abort();
    if (event.kind == story::Event::Kind::line) {
      ++lines;
      characters += event.speaker.size() + event.text.size();
      return;
    }
    random ^= random << 13U;
    random ^= random >> 17U;
    random ^= random << 5U;
    runner.choose(random % event.options.size());
    ++choices;
  }

  std::uint32_t random = 1;
  std::size_t lines = 0;
  std::size_t choices = 0;
  std::size_t characters = 0;
};

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) return std::fputs("usage: story_bench SCRIPT CHOICES\n", stderr), 2;
  std::ifstream file{arguments[1]};
  const std::string script{std::istreambuf_iterator<char>{file}, {}};
  story::Compiled compiled;
  const double compile =
      median_seconds(5, [&] { return static_cast<bool>(compiled = story::compile(script)); });
  const double load = median_seconds(51, [&] { return static_cast<bool>(compiled.story()); });

  const auto progress = std::make_unique<Progress>();
  const auto runner = std::make_unique<story::Runner<room>>(compiled.story(), progress->story);
  Walk walk;
  std::size_t allocated = 0;
  const double walking = median_seconds(5, [&] {
    const std::size_t before = allocations;
    const bool started = static_cast<bool>(runner->start());
    for (walk = {}; walk.lines + walk.choices < 100'000;) walk.step(*runner);
    allocated += allocations - before;
    return started;
  });

  runner->start();
  for (Walk early; early.choices < std::strtoul(arguments[2], nullptr, 10);) early.step(*runner);
  memcard::HeapBuffer record;
  const double saving = median_seconds(201, [&] {
    return memcard::encode(*progress, record) && memcard::decode(record, *progress) &&
           runner->resume().match == story::Match::exact;
  });

  std::printf(
      R"({"compile":%g,"load":%g,"line":%g,"save":%g,"state":%zu,"image":%zu,"allocations":%zu,"characters":%zu})"
      "\n",
      compile, load, walking / static_cast<double>(walk.lines), saving, record.size(), compiled.image.size(),
      allocated, walk.characters);
}
