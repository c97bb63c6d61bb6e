#include "memcard/simulated_flash.hpp"

#include <algorithm>
#include <cstring>

namespace memcard {
namespace {

constexpr std::byte blank{0xFF};

bool erases_sector(const SimulatedFlash::Write& write) { return write.bytes.empty(); }

}  // namespace

SimulatedFlash::SimulatedFlash(FlashGeometry geometry, std::uint32_t seed)
    : geometry_{geometry},
      cells_(std::size_t{geometry.sector_size} * geometry.sector_count, blank),
      units_(geometry.program_size != 0 ? cells_.size() / geometry.program_size : 0),
      erases_(geometry.sector_count),
      wear_(geometry.sector_count) {
  reseed(seed);
}

std::uint32_t SimulatedFlash::random(std::uint32_t bound) {
  random_ ^= random_ << 13U;
  random_ ^= random_ >> 17U;
  random_ ^= random_ << 5U;
  return (random_ >> 4U) % bound;
}

std::byte SimulatedFlash::random_bits(std::uint32_t share_of_256) {
  std::byte bits{};
  for (unsigned bit = 0; bit < 8; ++bit) {
    if (random(256) < share_of_256) bits |= std::byte{1} << bit;
  }
  return bits;
}

bool SimulatedFlash::read(std::uint32_t offset, std::span<std::byte> out) {
  if (offset > cells_.size() || out.size() > cells_.size() - offset) {
    ++counters_.violations;
    return false;
  }
  if (failing_reads != 0) {
    --failing_reads;
    return false;
  }
  counters_.bytes_read += out.size();
  if (powered_ && !out.empty()) std::memcpy(out.data(), &cells_[offset], out.size());
  return powered_;
}

bool SimulatedFlash::program(std::uint32_t offset, std::span<const std::byte> bytes) {
  return bytes.empty() ? powered_ : perform({offset, bytes});
}

bool SimulatedFlash::erase(std::uint32_t sector) {
  return perform({std::min(sector, geometry_.sector_count) * geometry_.sector_size, {}});
}

std::uint32_t SimulatedFlash::size_of(const Write& write) const {
  return erases_sector(write) ? geometry_.sector_size : static_cast<std::uint32_t>(write.bytes.size());
}

bool SimulatedFlash::allowed(const Write& write) const {
  const std::uint32_t unit = geometry_.program_size;
  if (write.offset >= cells_.size() || size_of(write) > cells_.size() - write.offset) return false;
  if (erases_sector(write)) return write.offset % geometry_.sector_size == 0;
  if (unit == 0 || write.offset % unit != 0 || write.bytes.size() % unit != 0) return false;
  for (std::uint32_t at = write.offset; at < write.offset + write.bytes.size(); ++at) {
    const Unit state = units_[at / unit];
    if (state == Unit::written || (state == Unit::torn && cells_[at] != blank)) return false;
  }
  return true;
}

bool SimulatedFlash::perform(const Write& write) {
  if (!powered_) return false;
  if (before_write) before_write(write);
  if (!allowed(write)) {
    ++counters_.violations;
    return false;
  }
  if (failing_writes != 0) {
    --failing_writes;
    return false;
  }
  const std::uint32_t sector = write.offset / geometry_.sector_size;
  const std::uint32_t last = write.offset + size_of(write) - 1;
  const bool erasing = erases_sector(write);
  if (erasing) {
    ++counters_.erases;
    ++erases_[sector];
  } else {
    ++counters_.programs;
    counters_.bytes_programmed += write.bytes.size();
    counters_.pages += last / 256 - write.offset / 256 + 1;
  }

  const SectorWear wear = wear_[sector];
  if (cut_armed_ && writes_until_cut_-- == 0) {
    cut_armed_ = powered_ = false;
    tear(write, cut_);
    return false;
  }
  if (wear == SectorWear::erase_fails && erasing) return false;
  if (wear == SectorWear::program_fails && !erasing) {
    tear(write, {random(2) != 0 ? PowerCut::Tear::bits : PowerCut::Tear::whole});
    return false;
  }
  complete(write);
  if (wear == SectorWear::erase_sticks && erasing) flip_bit(write.offset + geometry_.sector_size / 3, 2);
  if (wear == SectorWear::program_drops && last % geometry_.sector_size >= geometry_.sector_size / 2) {
    cells_[last] |= std::byte{0x10};
  }
  return true;
}

void SimulatedFlash::set_units(const Write& write, Unit state) {
  if (units_.empty()) return;
  std::fill_n(&units_[write.offset / geometry_.program_size], size_of(write) / geometry_.program_size, state);
}

void SimulatedFlash::complete(const Write& write) {
  const bool erasing = erases_sector(write);
  if (erasing) std::fill_n(&cells_[write.offset], geometry_.sector_size, blank);
  for (std::size_t i = 0; i < write.bytes.size(); ++i) cells_[write.offset + i] &= write.bytes[i];
  for (WeakBits& weak : weak_) {
    const std::uint32_t at = weak.offset - write.offset;
    if (at < size_of(write)) weak.mask &= erasing ? std::byte{} : write.bytes[at];
  }
  std::erase_if(weak_, [](const WeakBits& weak) { return weak.mask == std::byte{}; });
  set_units(write, erasing ? Unit::erased : Unit::written);
}

void SimulatedFlash::tear(const Write& write, PowerCut cut) {
  using enum PowerCut::Tear;
  if (cut.tear == nothing) return;
  const bool erasing = erases_sector(write);
  const std::uint32_t size = size_of(write);
  const std::uint32_t edge = random(size);
  // Where an erase has emptied full cells, or weakened them, it has emptied those that were weak already.
  for (WeakBits& weak : weak_) {
    const std::uint32_t at = weak.offset - write.offset;
    const bool reached = cut.tear == prefix ? at < edge : cut.tear == suffix ? at > edge : cut.unstable;
    if (erasing && at < size && reached) weak.mask = {};
  }
  // Very few bits and nearly all are the hard cases, so they come up as often as the shares between.
  constexpr std::uint32_t shares[] = {1, 8, 64, 128, 192, 248, 255};
  const std::uint32_t share = shares[random(std::size(shares))];
  for (std::uint32_t i = 0; i < size; ++i) {
    std::byte& cell = cells_[write.offset + i];
    std::byte changed = erasing ? ~cell : cell & ~write.bytes[i];
    bool last_to_change = true;
    if (cut.tear == prefix || cut.tear == suffix) {
      last_to_change = i == edge;
      if (i == edge) changed &= random_bits(128);
      if (cut.tear == prefix ? i > edge : i < edge) changed = {};
    } else if (cut.tear == noise && erasing) {
      changed = random_bits(128);
    } else if (cut.tear != whole && changed != std::byte{}) {
      changed &= random_bits(share);
    }
    cell ^= changed;
    if (cut.unstable && last_to_change && changed != std::byte{})
      weak_.push_back({write.offset + i, changed});
  }
  // A written unit that a torn erase leaves blank is still no place to write.
  if (!erasing) set_units(write, Unit::torn);
  if (erasing && cut.tear == whole && !cut.unstable) complete(write);
}

void SimulatedFlash::reset_counters() {
  counters_ = {};
  std::fill(erases_.begin(), erases_.end(), 0);
}

void SimulatedFlash::fill_with_noise() {
  for (std::byte& cell : cells_) cell = static_cast<std::byte>(random(256));
  std::fill(units_.begin(), units_.end(), Unit::written);
}

void SimulatedFlash::cut_power_after(std::uint32_t writes, PowerCut cut) {
  writes_until_cut_ = writes;
  cut_ = cut;
  cut_armed_ = true;
}

void SimulatedFlash::reboot() {
  powered_ = true;
  cut_armed_ = false;
  // The weak bits of one sector lean the same way, as they do when the voltage or the temperature has moved.
  std::uint32_t sector = geometry_.sector_count;
  std::uint32_t share = 0;
  for (const WeakBits& weak : weak_) {
    if (weak.offset / geometry_.sector_size != sector) share = random(3) * 128;
    sector = weak.offset / geometry_.sector_size;
    const std::byte ones = share == 128 ? static_cast<std::byte>(random(256))
                           : share == 0 ? std::byte{}
                                        : blank;
    cells_[weak.offset] = (cells_[weak.offset] & ~weak.mask) | (ones & weak.mask);
  }
}

}  // namespace memcard
