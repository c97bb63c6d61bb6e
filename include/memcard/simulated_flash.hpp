#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "memcard/buffer.hpp"
#include "memcard/flash.hpp"

namespace memcard {

struct FlashCounters {
  std::uint64_t bytes_read = 0;
  std::uint64_t programs = 0;
  std::uint64_t bytes_programmed = 0;
  /// The 256-byte pages that each program touched, summed.
  std::uint64_t pages = 0;
  std::uint64_t erases = 0;
  /// Calls that a real chip forbids: out of range, not in whole units, or onto a unit that is written.
  std::uint64_t violations = 0;

  /// By a common chip's figures: 45 ms an erase and 0.4 ms a page.
  [[nodiscard]] std::uint64_t microseconds() const { return erases * 45'000 + pages * 400; }
};

/// What becomes of the program or erase that a power cut interrupts.
struct PowerCut {
  enum class Tear : std::uint8_t {
    nothing,
    prefix,  ///< a random number of bytes at the start, and some bits of the next
    suffix,  ///< the same at the end, so an erase can leave a header standing
    bits,    ///< a random share of the bits
    whole,
    noise,  ///< an erase leaves random bytes; for a program, the same as `bits`
  };
  Tear tear = Tear::bits;
  /// The last bits to change are only half changed, and read anew at each `reboot`.
  bool unstable = false;
};

enum class SectorWear : std::uint8_t {
  none,
  erase_fails,    ///< gives false and changes nothing
  program_fails,  ///< gives false after writing some bits, or all
  erase_sticks,   ///< gives true and leaves one bit at 0
  program_drops,  ///< gives true and leaves a bit at 1 in the sector's second half
};

/// NOR flash in memory, for tests: it counts, and it fails on request. A copy is a snapshot.
/// The same seed gives the same faults on every platform.
class SimulatedFlash final : public Flash {
 public:
  /// A program or, when `bytes` is empty, the erase of the sector at `offset`.
  struct Write {
    std::uint32_t offset = 0;
    Bytes bytes;
  };

  explicit SimulatedFlash(FlashGeometry geometry = {}, std::uint32_t seed = 1);

  [[nodiscard]] FlashGeometry geometry() const override { return geometry_; }
  bool read(std::uint32_t offset, std::span<std::byte> out) override;
  bool program(std::uint32_t offset, std::span<const std::byte> bytes) override;
  bool erase(std::uint32_t sector) override;
  [[nodiscard]] Cause refusal() const override { return refusing; }
  bool perform(const Write& write);

  [[nodiscard]] const FlashCounters& counters() const { return counters_; }
  [[nodiscard]] std::uint32_t erases(std::uint32_t sector) const { return erases_[sector]; }
  void reset_counters();

  /// The cells themselves, to inspect or to damage.
  [[nodiscard]] std::span<std::byte> bytes() { return cells_; }
  void flip_bit(std::uint32_t offset, unsigned bit) { cells_[offset] ^= std::byte{1} << bit; }
  /// Fills the region as another program might have.
  void fill_with_noise();
  void wear_out(std::uint32_t sector, SectorWear wear) { wear_[sector] = wear; }

  /// Lets `writes` more programs and erases finish, and cuts the power in the next. Every call then fails.
  void cut_power_after(std::uint32_t writes, PowerCut cut = {});
  [[nodiscard]] bool powered() const { return powered_; }
  /// Restores the power and calls off any cut. Make a new card afterwards, as a board would.
  void reboot();
  void reseed(std::uint32_t seed) { random_ = seed * 2654435761U | 1U; }

  /// The next so many reads, or writes, fail and do nothing.
  std::uint32_t failing_reads = 0;
  std::uint32_t failing_writes = 0;
  /// `Cause::flash_busy` stands for an interrupt, `Cause::region_refused` for firmware in the way.
  Cause refusing = Cause::none;
  /// Runs before each program and erase.
  std::function<void(const Write&)> before_write;

 private:
  enum class Unit : std::uint8_t { erased, torn, written };
  struct WeakBits {
    std::uint32_t offset;
    std::byte mask;
  };

  std::uint32_t random(std::uint32_t bound);
  std::byte random_bits(std::uint32_t share_of_256);
  [[nodiscard]] bool allowed(const Write& write) const;
  void complete(const Write& write);
  void tear(const Write& write, PowerCut cut);
  void set_units(const Write& write, Unit state);
  [[nodiscard]] std::uint32_t size_of(const Write& write) const;

  FlashGeometry geometry_;
  std::vector<std::byte> cells_;
  std::vector<Unit> units_;
  std::vector<WeakBits> weak_;
  std::vector<std::uint32_t> erases_;
  std::vector<SectorWear> wear_;
  FlashCounters counters_;
  std::uint32_t random_ = 1;
  std::uint32_t writes_until_cut_ = 0;
  PowerCut cut_;
  bool cut_armed_ = false;
  bool powered_ = true;
};

}  // namespace memcard
