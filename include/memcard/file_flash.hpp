#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <vector>

#include "memcard/flash.hpp"

namespace memcard {

/// Where a card lies in a dump.
struct FlashRegion {
  std::uint64_t offset = 0;
  FlashGeometry geometry{};

  friend bool operator==(const FlashRegion&, const FlashRegion&) = default;
};

/// Finds the cards in a dump of a region or of a whole chip by their sector headers, in order of offset.
/// A card that the file holds only part of is left out. Gives `loaded`; `empty` when there is no card;
/// `damaged` when there is only part of one; `incompatible` for a newer format; or `unavailable`.
[[nodiscard]] Result find_flash_regions(const std::filesystem::path& path, std::vector<FlashRegion>& regions);

/// A region of a file as flash. Each write is handed to the operating system before it returns, so it is
/// atomic against a crash of the program. It is not flushed to the disk: for saves on a desktop there is
/// `FolderCard`.
class FileFlash final : public Flash {
 public:
  enum class Mode : std::uint8_t {
    read_only,
    read_write,
    /// Also makes the file, or lengthens it with blank flash, when it lacks the region.
    create,
  };

  FileFlash(const std::filesystem::path& path, FlashRegion region, Mode mode = Mode::read_only);

  /// False when the file cannot be opened so, or is too short. Every call then fails.
  [[nodiscard]] bool is_open() const { return file_.is_open(); }

  [[nodiscard]] FlashGeometry geometry() const override { return region_.geometry; }
  bool read(std::uint32_t offset, std::span<std::byte> out) override;
  bool program(std::uint32_t offset, std::span<const std::byte> bytes) override;
  bool erase(std::uint32_t sector) override;

 private:
  [[nodiscard]] bool holds(std::uint64_t offset, std::size_t size) const;
  bool write(std::uint64_t file_offset, std::span<const std::byte> bytes);

  bool replace(std::uint32_t offset, std::span<const std::byte> bytes);

  FlashRegion region_;
  bool writable_;
  std::fstream file_;
  /// The region's bytes as they were at opening, with every write since.
  std::vector<std::byte> cells_;
};

}  // namespace memcard
