#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "memcard/status.hpp"

namespace memcard {

struct FlashGeometry {
  /// What one erase clears: 1 to 128 whole KB.
  std::uint32_t sector_size = 4096;
  /// 2 to 256.
  std::uint32_t sector_count = 16;
  /// The smallest write: a power of two from 1 to 256.
  std::uint32_t program_size = 1;

  friend bool operator==(const FlashGeometry&, const FlashGeometry&) = default;
};

/// A region of NOR flash, which reads 0xFF when erased. Offsets count from the region's start.
/// A function that gives false may have done any part of its work.
class Flash {
 public:
  [[nodiscard]] virtual FlashGeometry geometry() const = 0;
  /// Must give what the cells hold now, not a cached copy. Bytes that were cut short may read as anything.
  virtual bool read(std::uint32_t offset, std::span<std::byte> out) = 0;
  /// Gets whole program units from RAM, never across a multiple of 256, each once between erases.
  virtual bool program(std::uint32_t offset, std::span<const std::byte> bytes) = 0;
  virtual bool erase(std::uint32_t sector) = 0;

  // The rest is optional.

  /// What a card calls; it calls `program`. `bytes` lie in `page` as they will in the flash's 256-byte page.
  /// A port that must program whole pages can pad them there, and needs no buffer of its own.
  virtual bool program_in_page(std::uint32_t offset, std::span<const std::byte> bytes, std::byte* page);

  /// Why the flash must not be used just now, or `Cause::none`. A card asks at the start of every call.
  /// Unless overridden, it gives `Cause::flash_busy` inside an interrupt of a Cortex-M.
  [[nodiscard]] virtual Cause refusal() const;

 protected:
  // Not virtual, which would link the heap into firmware.
  ~Flash() = default;
};

}  // namespace memcard
