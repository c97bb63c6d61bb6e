#pragma once

namespace memcard::rig {

/// Stops the emulator with this status. A processor fault gives 99.
[[noreturn]] void exit(int status);

extern void (*on_interrupt)();

/// Runs `handler` as an interrupt does.
inline void interrupt(void (*handler)()) {
  on_interrupt = handler;
  __asm__ volatile("svc 0" ::: "memory");
}

}  // namespace memcard::rig
