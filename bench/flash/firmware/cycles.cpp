// Measures one workload on the flash that flash_wear left. Prints the cycles of mount and load, of the
// longest maintain() and of a store that finds no change; the RAM besides the data and its encoded copy; and
// the deepest stack. With --note 1 it never maintains, and prints the cycles of the longest store and the
// deepest stack.
#include <algorithm>
#include <new>

#include "firmware/rig/rig.hpp"
#include "flash/workloads.hpp"
#include "memcard/pico.hpp"
#include "memcard/save.hpp"

namespace {

namespace rig = memcard::rig;

constexpr memcard::testing::Workload workload = memcard::testing::workloads[WORKLOAD - 1];
memcard::Save<memcard::testing::Blob<workload.size>> save{"game-0"};
memcard::testing::Random chance;
bool succeeded = false;
// The result is the caller's, so it stays off the stack that is measured.
memcard::Result result;
std::uint32_t deepest = 0;

std::uint32_t cycles_of(void (*work)()) {
  const std::uint32_t start = rig::cycles();
  deepest = std::max(deepest, rig::stack_used_by(work));
  return rig::cycles() - start;
}

std::uint32_t store() {
  workload.change(chance, save.data.bytes);
  const std::uint32_t cycles = cycles_of([] { new (&result) memcard::Result{save.store()}; });
  rig::check(result.durable(), "store");
  return cycles;
}

void print(std::uint32_t figure) {
  rig::print(figure);
  rig::print(" ");
}

}  // namespace

int main() {
  const std::uint32_t load = cycles_of([] { new (&result) memcard::Result{save.load()}; });
  rig::check(result.status == memcard::Status::loaded, "load");

  if (rig::notes<bool>()) {
    // Without maintain(), the stores collect, which takes them deepest.
    std::uint32_t longest = 0;
    for (const std::uint32_t until = rig::flash_writes() + 50; rig::flash_writes() < until;)
      longest = std::max(longest, store());
    ++save.data.bytes[0];
    cycles_of([] { new (&result) memcard::Result{save.overwrite()}; });
    rig::check(result.durable(), "overwrite");
    print(longest);
  } else {
    const std::uint32_t compare = cycles_of([] { new (&result) memcard::Result{save.store()}; });
    std::uint32_t longest = 0;
    do {
      longest = std::max(longest, cycles_of([] {
                           succeeded =
                               memcard::pico_card().maintain(workload.runs != 0 ? 256 : workload.size + 256);
                         }));
    } while (succeeded);
    memcard::FlashUsage usage;
    rig::check(memcard::pico_card().usage(usage) && usage.records == workload.games, "every game is there");
    print(load);
    print(longest);
    print(compare);
    store();
    print(sizeof save - sizeof save.data - usage.used_bytes / usage.records + sizeof(memcard::FlashCard) +
          sizeof(memcard::PicoFlash));
  }
  print(deepest);
}
