#include <hardware/flash.h>
#include <hardware/regs/addressmap.h>

#include <algorithm>
#include <array>

#include "firmware/rig/rig.hpp"
#include "memcard/pico.hpp"

using memcard::Cause;
using memcard::PicoRegion;
using memcard::Status;
using memcard::rig::check;
namespace rig = memcard::rig;

extern "C" char __flash_binary_end;

namespace {

constexpr std::uint32_t chip_size = PICO_FLASH_SIZE_BYTES;
#ifdef MEMCARD_PICO_OFFSET
constexpr PicoRegion expected{MEMCARD_PICO_OFFSET, MEMCARD_PICO_SIZE};
#else
constexpr PicoRegion expected{chip_size - 3 * 4096 - 65536, 65536};
#endif

/// In flash, where the chip cannot program from.
constexpr auto constant = [] {
  std::array<std::byte, 30000> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<std::byte>(i * 7 + i / 256);
  return bytes;
}();
std::array<std::byte, constant.size()> scratch;

bool blank(std::uint32_t offset) {
  const auto* bytes =
      reinterpret_cast<const std::uint8_t*>(XIP_BASE + offset);  // NOLINT(performance-no-int-to-ptr)
  return std::all_of(bytes, bytes + 4096, [](std::uint8_t byte) { return byte == 0xFF; });
}

bool holds(memcard::Card& card, std::size_t size) {
  std::size_t found = 0;
  return card.read({"game"}, scratch, found).status == Status::loaded && found == size &&
         std::equal(scratch.begin(), scratch.begin() + size, constant.begin());
}

memcard::Result store(memcard::Card& card, std::size_t size) {
  return card.write({"game"}, {constant.data(), size});
}

void the_default_card_fills_its_region_and_nothing_else() {
  memcard::Card& card = memcard::default_card();
  for (std::size_t size = 20000; blank(expected.offset + expected.size - 4096); ++size) {
    check(store(card, size).durable() && holds(card, size), "a record from ROM is stored");
  }
  check(!blank(expected.offset), "the region starts where it should");
  check(blank(expected.offset - 4096) && blank(expected.offset + expected.size),
        "its neighbours are untouched");
}

void expect_refused(PicoRegion region, const char* what) {
  memcard::PicoFlash flash{region};
  memcard::FlashCard card{flash};
  const std::uint32_t writes = rig::flash_writes();
  check(store(card, 1).cause == Cause::region_refused && card.format().cause == Cause::region_refused, what);
  check(!flash.erase(0) && !flash.program(0, {constant.data(), 1}) && rig::flash_writes() == writes, what);
}

void bad_regions_are_refused() {
  const std::uint32_t first_free =
      (reinterpret_cast<std::uintptr_t>(&__flash_binary_end) - XIP_BASE + 4095) / 4096 * 4096;
  expect_refused({0, 65536}, "a region over the firmware");
  expect_refused({first_free - 4096, 65536}, "a region over the firmware's last sector");
  expect_refused({chip_size - 2 * 4096 - 65536, 65536}, "a region over the last three sectors");
  expect_refused({0xFFFFF000, 65536}, "a region past the chip");
  expect_refused({.size = chip_size}, "a region larger than the chip");
  expect_refused({0x100100, 65536}, "a region between sectors");

  memcard::PicoFlash flash{{first_free, 8192}};
  memcard::FlashCard card{flash};
  check(store(card, 100).durable() && holds(card, 100), "a region just past the firmware");
  check(!flash.erase(2) && !flash.program(8192, {constant.data(), 1}), "writes past the region");
  check(flash.program(8000, {constant.data() + 1, 3}) && flash.read(7999, {scratch.data(), 5}) &&
            scratch[0] == std::byte{0xFF} && scratch[1] == constant[1] && scratch[4] == std::byte{0xFF},
        "part of a page is programmed");
#if PICO_RP2350
  rig::partition_offset = 0x40000;
  expect_refused({0x40000, 65536}, "a region over firmware that runs from a partition");
  rig::partition_offset = 0;
#endif
}

void without_the_other_core_nothing_is_written() {
  memcard::Card& card = memcard::default_card();
  check(store(card, 10).durable(), "a store");
  for (const rig::Lockout lockout : {rig::Lockout::not_permitted, rig::Lockout::times_out_before}) {
    rig::lockout = lockout;
    const std::uint32_t writes = rig::flash_writes();
    check(store(card, 11).status == Status::write_failed && rig::flash_writes() == writes,
          "no lockout, no write");
    check(holds(card, 10), "the old save stays");
  }
  rig::lockout = rig::Lockout::times_out_after;
  check(store(card, 12).durable() && holds(card, 12), "a write that ran counts, whatever came after it");
  rig::lockout = rig::Lockout::works;
}

void an_interrupt_is_refused() {
  static Cause cause = Cause::none;
  rig::interrupt([] { cause = store(memcard::default_card(), 13).cause; });
  check(cause == Cause::flash_busy && holds(memcard::default_card(), 12), "a store from an interrupt");
}

}  // namespace

int main() {
  the_default_card_fills_its_region_and_nothing_else();
  bad_regions_are_refused();
  without_the_other_core_nothing_is_written();
  an_interrupt_is_refused();
}
