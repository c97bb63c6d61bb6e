#pragma once

#include <cstdint>

#include "memcard/flash.hpp"
#include "memcard/flash_card.hpp"

namespace memcard {

struct PicoRegion {
  /// Ends the region just below the chip's last three sectors, which Bluetooth and UF2 files may write.
  static constexpr std::uint32_t at_top = 0xFFFFFFFF;

  /// From the start of the chip. Both are multiples of 4,096.
  std::uint32_t offset = at_top;
  std::uint32_t size = 64 * 1024;
};

/// Part of the boot flash of an RP2040 or RP2350, through the Pico SDK. Link `memcard::pico`.
/// While it writes, interrupts are off and the other core is parked; DMA from flash must be stopped.
class PicoFlash final : public Flash {
 public:
  constexpr explicit PicoFlash(PicoRegion region = {}) : region_{region} {}

  /// From the start of the chip.
  [[nodiscard]] std::uint32_t offset() const;

  [[nodiscard]] FlashGeometry geometry() const override;
  bool read(std::uint32_t offset, std::span<std::byte> out) override;
  bool program(std::uint32_t offset, std::span<const std::byte> bytes) override;
  bool erase(std::uint32_t sector) override;
  bool program_in_page(std::uint32_t offset, std::span<const std::byte> bytes, std::byte* page) override;
  /// `Cause::region_refused` when the region is not whole sectors between the firmware and the last three.
  [[nodiscard]] Cause refusal() const override;

 private:
  [[nodiscard]] bool holds(std::uint32_t offset, std::size_t size) const;

  PicoRegion region_;
};

/// The card of `default_card()`, for `maintain()` and reports. To move it, define `MEMCARD_PICO_OFFSET` or
/// `MEMCARD_PICO_SIZE` for the program that links `memcard::pico`.
FlashCard& pico_card();

}  // namespace memcard
