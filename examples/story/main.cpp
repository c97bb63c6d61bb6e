// A whole game around a story: it shows events, takes picks, and saves at each step.

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <memcard/save.hpp>
#include <memcard/story.hpp>
#include <random>
#include <string>
#include <thread>

#include "orne.hpp"

namespace story = memcard::story;
using Kind = story::Event::Kind;

namespace {

struct Progress {
  std::uint32_t things_carried = 0;
  story::State<> story;
};

memcard::Save<Progress> save{"light-on-orne"};
memcard::Save<story::ReadLog<>> lines_read{"light-on-orne", {.slot = "lines-read"}};

/// Gives true when the event waits for the player.
bool show(const story::Event& event, story::RunnerBase& runner) {
  switch (event.kind) {
    case Kind::line:
      std::cout << (event.read_before ? "* " : "  ") << event.speaker << (event.speaker.empty() ? "" : ": ")
                << event.text;
      return true;
    case Kind::decision:
      for (std::size_t i = 0; i < event.options.size(); ++i)
        std::cout << "  " << i + 1 << ". " << event.options[i] << "\n";
      return true;
    case Kind::scene:
      if (!event.text.empty()) std::cout << "  [" << event.name << ": " << event.text << "]\n";
      return false;
    case Kind::command:
      // The game's own data is stored in the same commit as the story, so the two always agree.
      if (event.name == "give") ++save.data.things_carried;
      if (event.name == "take") --save.data.things_carried;
      if (event.name != "give" && event.name != "take") runner.allow_back();
      return false;
    case Kind::delay:
      std::this_thread::sleep_for(std::chrono::milliseconds{event.milliseconds});
      return false;
    default: return true;
  }
}

}  // namespace

int main() {
  story::Runner runner{story::Story{orne_image}, save.data.story};
  const story::Resumed resumed = save.load() ? runner.resume() : runner.start(std::random_device{}());
  lines_read.load();
  if (!resumed || !runner.keep(lines_read.data)) {
    std::cerr << (resumed ? "The ReadLog is too small." : resumed.message().c_str()) << "\n";
    return 1;
  }
  if (resumed.match == story::Match::lost)
    std::cout << "The scene you were in has been cut. Going back a little.\n";
  std::cout
      << "Enter goes on, a number chooses, b steps back, q quits. A * marks what you have read before.\n";

  story::Event event;
  while ((event = runner.next())) {
    if (!show(event, runner)) continue;
    save.store();
    lines_read.store();
    std::string input;
    if (!std::getline(std::cin, input) || input == "q") return 0;
    if (input == "b" && !runner.back()) runner.resume();
    if (event.kind == Kind::decision) runner.choose(std::strtoul(input.c_str(), nullptr, 10) - 1);
  }
  if (event.kind == Kind::fault) {
    std::cerr << describe(event.fault) << "\n";
    return 1;
  }
  std::cout << "The end.\n";
  save.remove();
}
