#include "firmware/rig/startup.hpp"
#include "images.hpp"

using namespace memcard::story;

/// Semihosting's SYS_EXIT. QEMU gives 0 for "application exit", and 1 for any other reason.
void memcard::rig::exit(int status) {
  const int reason = status == 0 ? 0x20026 : 0x20023;
  __asm__ volatile("mov r1, %0\n movs r0, #0x18\n bkpt 0xAB" ::"l"(reason) : "r0", "r1", "memory");
  __builtin_unreachable();
}

namespace {

State<test::board> state;
ReadLog<16> lines_read;

}  // namespace

int main() {
  Runner runner{test::first_edition(), state};
  bool good = runner.resume() && runner.keep(lines_read);
  for (int dots = 0; good && dots < 2;) {
    const Event event = runner.next();
    good = static_cast<bool>(event);
    dots += event.text == "..." ? 1 : 0;
  }
  good &= runner.resume(test::patched_edition()).match == Match::moved;
  good &= runner.next().text == "fog" && runner.next().text == "..." &&
          runner.next().options[1].starts_with("Pay ");
  good &= runner.choose(0) && runner.next().kind == Event::Kind::scene && runner.back();
  return good ? 0 : 1;
}
