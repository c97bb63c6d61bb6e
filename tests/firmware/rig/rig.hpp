#pragma once

#include <cstdint>
#include <string_view>

#include "firmware/rig/startup.hpp"

/// What a program on the emulated RP2040 can ask of tests/firmware/rp2040.js.
namespace memcard::rig {

void print(std::string_view text);
void print(std::uint32_t number);
/// Ends the program as failed unless `passed`.
void check(bool passed, std::string_view what);

/// Processor cycles since the last boot. Erasing and programming take none.
std::uint32_t cycles();
/// Programs and erases since the emulator started.
std::uint32_t flash_writes();

/// Lets so many programs and erases finish, tears the next, and boots again with noise in RAM.
void cut_power_after(std::uint32_t writes);
[[noreturn]] void reboot();

/// Up to 256 bytes that start as zeros and outlive every reboot, for a test to know what to expect.
template <class Notes>
Notes& notes() {
  static_assert(sizeof(Notes) <= 256);
  return *reinterpret_cast<Notes*>(0x20000000);  // NOLINT(performance-no-int-to-ptr)
}

/// Runs `work`, and gives the most stack that it used.
std::uint32_t stack_used_by(void (*work)());

/// What `flash_safe_execute` does.
enum class Lockout : std::uint8_t { works, not_permitted, times_out_before, times_out_after };
extern Lockout lockout;
/// Where in the chip an RP2350's partition starts.
extern std::uint32_t partition_offset;

/// The requests that rp2040.js serves, in the order of its table.
enum class Request : std::uint8_t {
  exit,
  print,
  cycles,
  flash_writes,
  cut_power,
  reboot,
  erase,
  program,
  watch_stack
};
std::uint32_t request(Request what, std::uintptr_t first = 0, std::uintptr_t second = 0,
                      std::uintptr_t third = 0);

}  // namespace memcard::rig
