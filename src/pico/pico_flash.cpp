#include <hardware/flash.h>
#include <hardware/regs/addressmap.h>
#include <pico/flash.h>

#include <cstring>

#include "memcard/pico.hpp"

#if PICO_RP2350
#include <pico/bootrom.h>
#endif

extern "C" char __flash_binary_end;

namespace memcard {
namespace {

constexpr std::uint32_t sector_size = FLASH_SECTOR_SIZE;
constexpr std::uint32_t page_size = FLASH_PAGE_SIZE;
constexpr std::uint32_t usable_end = PICO_FLASH_SIZE_BYTES - 3 * sector_size;
constexpr std::uint32_t lockout_timeout_ms = 100;

// Reading past the cache leaves the game's code in it.
#if PICO_RP2350
// Erasing and programming take the chip's own offsets, also when a partition is mapped at the start.
constexpr std::uintptr_t read_window = XIP_NOCACHE_NOALLOC_NOTRANSLATE_BASE;
#else
constexpr std::uintptr_t read_window = XIP_NOCACHE_NOALLOC_BASE;
#endif

/// The offset in the chip at which the firmware ends.
std::uint32_t firmware_end() {
#if PICO_NO_FLASH
  // A program that runs from RAM knows neither what the chip holds nor whether it can be read.
  return PICO_FLASH_SIZE_BYTES;
#elif PICO_RP2350
  const auto last =
      rom_flash_runtime_to_storage_addr(reinterpret_cast<std::uintptr_t>(&__flash_binary_end) - 1);
  return last < 0 ? PICO_FLASH_SIZE_BYTES : static_cast<std::uint32_t>(last) + 1 - XIP_BASE;
#else
  return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(&__flash_binary_end) - XIP_BASE);
#endif
}

/// Programs one page or, with none, erases one sector.
bool write_safely(std::uint32_t offset, const std::byte* page) {
  struct Job {
    std::uint32_t offset;
    const std::byte* page;
    bool done;
  } job{offset, page, false};
  const auto run = [](void* argument) {
    Job& taken = *static_cast<Job*>(argument);
    if (taken.page != nullptr) {
      flash_range_program(taken.offset, reinterpret_cast<const std::uint8_t*>(taken.page), page_size);
    } else {
      flash_range_erase(taken.offset, sector_size);
    }
    taken.done = true;
  };
  // A timeout can also come after the work, while the other core is being released.
  flash_safe_execute(run, &job, lockout_timeout_ms);
  return job.done;
}

}  // namespace

std::uint32_t PicoFlash::offset() const {
  return region_.offset != PicoRegion::at_top ? region_.offset : usable_end - region_.size;
}

FlashGeometry PicoFlash::geometry() const {
  return {.sector_size = sector_size, .sector_count = region_.size / sector_size, .program_size = 1};
}

Cause PicoFlash::refusal() const {
  const std::uint32_t start = offset();
  const bool fits = (start | region_.size) % sector_size == 0 && region_.size <= usable_end &&
                    start <= usable_end - region_.size && start >= firmware_end();
  return fits ? Flash::refusal() : Cause::region_refused;
}

bool PicoFlash::holds(std::uint32_t offset, std::size_t size) const {
  return offset <= region_.size && size <= region_.size - offset;
}

bool PicoFlash::read(std::uint32_t offset, std::span<std::byte> out) {
  if (!holds(offset, out.size())) return false;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the flash is mapped there.
  std::memcpy(out.data(), reinterpret_cast<const void*>(read_window + this->offset() + offset), out.size());
  return true;
}

bool PicoFlash::program_in_page(std::uint32_t offset, std::span<const std::byte> bytes, std::byte* page) {
  const std::uint32_t first = offset % page_size;
  if (!holds(offset, bytes.size()) || bytes.size() > page_size - first || refusal() != Cause::none)
    return false;
  // Programming a bit as 1 leaves it as it is.
  std::memset(page, 0xFF, first);
  std::memset(page + first + bytes.size(), 0xFF, page_size - first - bytes.size());
  return write_safely(this->offset() + offset - first, page);
}

bool PicoFlash::program(std::uint32_t offset, std::span<const std::byte> bytes) {
  std::byte page[page_size];
  std::byte* const place = page + offset % page_size;
  if (bytes.size() > page_size - offset % page_size) return false;
  if (!bytes.empty()) std::memcpy(place, bytes.data(), bytes.size());
  return program_in_page(offset, {place, bytes.size()}, page);
}

bool PicoFlash::erase(std::uint32_t sector) {
  return sector < region_.size / sector_size && refusal() == Cause::none &&
         write_safely(offset() + sector * sector_size, nullptr);
}

}  // namespace memcard
