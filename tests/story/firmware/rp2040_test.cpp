// Plays a story from ROM, saves to flash after every event, and loses power again and again.
// Half-way through, the firmware's script is patched.

#include "firmware/rig/rig.hpp"
#include "images.hpp"
#include "memcard/save.hpp"

using namespace memcard::story;
using memcard::rig::check;
namespace rig = memcard::rig;

namespace {

constexpr std::uint32_t rounds = 12;

struct Progress {
  std::uint32_t thuds = 0;
  State<test::board> story;
};

struct Notes {
  std::uint32_t boots;
  bool patched;
};

memcard::Save<Progress> save{"story"};
Runner runner{Story{}, save.data.story};

void report(std::string_view what, std::uint32_t figure) {
  rig::print(what);
  rig::print(figure);
  rig::print("\n");
}

void measure() {
  std::uint32_t start = rig::cycles();
  const Story story = test::first_edition();
  report("cycles to validate the image: ", rig::cycles() - start);
  report("  its bytes: ", story.image().size());
  runner.resume(story);
  while (runner.next().text != "...") continue;
  start = rig::cycles();
  check(runner.next().speaker == "Pilot", "the story plays");
  report("cycles for a line: ", rig::cycles() - start);
  start = rig::cycles();
  check(runner.resume().match == Match::exact, "it resumes");
  report("cycles to resume: ", rig::cycles() - start);
  const Story patched = test::patched_edition();
  start = rig::cycles();
  check(runner.resume(patched).match == Match::moved, "it resumes after the patch");
  report("cycles to resume in a renamed section: ", rig::cycles() - start);
  report("  its stack: ", rig::stack_used_by([] { runner.resume(); }));
  report("bytes of the state: ", sizeof save.data.story);
  report("bytes of the runner: ", sizeof runner);
}

}  // namespace

int main() {
  Notes& notes = rig::notes<Notes>();
  if (notes.boots++ == 0) measure();
  const memcard::Status status = save.load().status;
  check(status == memcard::Status::loaded || status == memcard::Status::empty, "the save is whole");
  const Resumed resumed = runner.resume(notes.patched ? test::patched_edition() : test::first_edition());
  check(resumed && resumed.match <= Match::moved, "the position is found");
  rig::cut_power_after(9 + notes.boots * 7 % 23);

  while (const Event event = runner.next()) {
    if (event.kind == Event::Kind::command) ++save.data.thuds;
    if (event.kind == Event::Kind::decision)
      runner.choose(save.data.thuds < rounds ? 0 : event.options.size() - 1);
    check(save.store().durable(), "the save is stored");
    if (!notes.patched && save.data.thuds == rounds / 2 && event.text == "...") {
      notes.patched = true;
      rig::reboot();
    }
  }
  check(runner.next().kind == Event::Kind::end && runner.section() == "OVER", "the story ends");
  check(save.data.thuds == rounds && runner.visits("START") == rounds, "each command ran once");
  check(runner.visits("SEAL") == rounds, "the renamed section kept its count");
  check(notes.boots > 5, "power was cut");
  report("boots: ", notes.boots);
}
