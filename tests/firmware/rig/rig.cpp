#include "firmware/rig/rig.hpp"

#include "memcard/text.hpp"

namespace memcard::rig {

// The arguments are in r0 to r3 already, and the answer comes in r0.
[[gnu::naked]] std::uint32_t request(Request /*what*/, std::uintptr_t /*first*/, std::uintptr_t /*second*/,
                                     std::uintptr_t /*third*/) {
  __asm__ volatile("bkpt 1\n bx lr");
}

void exit(int status) {
  for (;;) request(Request::exit, static_cast<std::uintptr_t>(status));
}

void reboot() {
  for (;;) request(Request::reboot);
}

void print(std::string_view text) {
  request(Request::print, reinterpret_cast<std::uintptr_t>(text.data()), text.size());
}

void print(std::uint32_t number) { print(Text<10>{}.append_number(number)); }

void check(bool passed, std::string_view what) {
  if (passed) return;
  print("FAILED: ");
  print(what);
  print("\n");
  exit(1);
}

std::uint32_t cycles() { return request(Request::cycles); }

std::uint32_t flash_writes() { return request(Request::flash_writes); }

void cut_power_after(std::uint32_t writes) { request(Request::cut_power, writes); }

std::uint32_t stack_used_by(void (*work)()) {
  request(Request::watch_stack);
  work();
  return request(Request::watch_stack);
}

}  // namespace memcard::rig
