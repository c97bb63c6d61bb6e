#include <hardware/flash.h>
#include <pico/bootrom.h>
#include <pico/flash.h>

#include "firmware/rig/rig.hpp"

namespace rig = memcard::rig;

rig::Lockout rig::lockout = rig::Lockout::works;
std::uint32_t rig::partition_offset = 0;

// The emulator refuses both unless interrupts are off.
void flash_range_erase(std::uint32_t offset, std::size_t size) {
  rig::request(rig::Request::erase, offset, size);
}

void flash_range_program(std::uint32_t offset, const std::uint8_t* bytes, std::size_t size) {
  rig::request(rig::Request::program, offset, size, reinterpret_cast<std::uintptr_t>(bytes));
}

int flash_safe_execute(void (*function)(void*), void* argument, std::uint32_t /*timeout_ms*/) {
  constexpr int timeout = -2;
  constexpr int not_permitted = -4;
  if (rig::lockout == rig::Lockout::not_permitted) return not_permitted;
  if (rig::lockout == rig::Lockout::times_out_before) return timeout;
  __asm__ volatile("cpsid i" ::: "memory");
  function(argument);
  __asm__ volatile("cpsie i" ::: "memory");
  return rig::lockout == rig::Lockout::times_out_after ? timeout : 0;
}

std::intptr_t rom_flash_runtime_to_storage_addr(std::uintptr_t address) {
  return static_cast<std::intptr_t>(address + rig::partition_offset);
}
