// Mounts any bytes as a card, reads all of it, and writes to it.
#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "flash/format.hpp"
#include "journal/crc32c.hpp"
#include "memcard/detail/endian.hpp"
#include "memcard/flash_card.hpp"
#include "memcard/simulated_flash.hpp"

namespace {

using namespace memcard;
using flash::u32;

constexpr u32 sector_size = 1024;
constexpr u32 sector_count = 5;

/// Makes the checksums of a sector's frames right, or no changed byte would get past them.
void seal(std::span<std::byte> sector, u32 unit) {
  const auto byte = [&](u32 at) { return static_cast<u32>(sector[at]); };
  const auto whole_units = [&](u32 size) { return (size + unit - 1) / unit * unit; };
  const auto turn = detail::load_little_endian<u32>(&sector[unit + flash::turn_field]);
  for (u32 at = unit; at + flash::head_size <= sector.size();) {
    const u32 size = flash::head_size + ((byte(at + 1) & 7U) << 8U | byte(at + 2));
    if (at + size + 4 > sector.size()) return;
    sector[at + 3] = std::byte{flash::head_check(byte(at), byte(at + 1), byte(at + 2))};
    const u32 seed =
        (byte(at + 1) & flash::kind_mask) == flash::sector_frame ? 0 : flash::start_of(turn) + at;
    detail::store_little_endian(&sector[at + size], journal::crc32c(sector.subspan(at, size), seed));
    const bool commits = (byte(at + 1) & flash::more_flag) == 0;
    const bool stamp = at == unit;
    at += size + 4;
    if (commits || stamp) at = whole_units(at);
    if (commits) at += whole_units(flash::mark_bytes) + unit;
  }
}

void require(bool condition) {
  if (!condition) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const u32 options = data[0];
  const u32 unit = (options & 0x80U) != 0 ? 8 : 1;
  SimulatedFlash flash{{sector_size, sector_count, unit}};
  const Bytes image = std::as_bytes(std::span{data + 1, std::min(size - 1, flash.bytes().size())});
  std::ranges::copy(image, flash.bytes().begin());
  for (u32 sector = 0; sector < sector_count; ++sector) {
    if ((options >> sector & 1U) != 0) seal(flash.bytes().subspan(sector * sector_size, sector_size), unit);
  }

  FlashCard card{flash};
  std::vector<std::pair<std::string, std::string>> keys;
  const Result listed =
      card.list([&](const RecordInfo& info) { keys.emplace_back(info.key.game, info.key.slot); });
  HeapBuffer buffer;
  for (const auto& [game, slot] : keys) {
    const Result result = card.read({game, slot}, buffer);
    require(buffer.capacity() < 2 * flash.bytes().size() && (result || buffer.size() == 0));
  }
  FlashUsage usage;
  FlashSector wear;
  const Result verified =
      card.verify([](const FlashFault& fault) { require(fault.offset < sector_size * sector_count); });
  require(!listed || (card.usage(usage) && card.wear(1, wear) && verified.status != Status::unavailable));
  require(flash.counters().programs + flash.counters().erases == 0);

  // Whatever the card held, what it then calls stored is stored.
  std::vector<std::byte> record(700);
  for (u32 round = 0; round < 8; ++round) {
    std::fill_n(record.begin(), 500, static_cast<std::byte>(round));
    for (int steps = 0; round % 2 != 0 && card.maintain();) require(++steps < 2000);
    if (!card.write({"fuzz"}, record)) continue;
    FlashCard rebooted{flash};
    require(rebooted.read({"fuzz"}, buffer) && std::ranges::equal(buffer.bytes(), record));
  }
  return 0;
}
