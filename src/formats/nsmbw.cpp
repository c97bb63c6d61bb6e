#include "memcard/formats/nsmbw.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace memcard::nsmbw {
namespace {

using Sort = Problem::Sort;

constexpr std::string_view magic = "SMN";
constexpr std::string_view region_letters = "EPJKWC";
constexpr std::size_t checksum_size = 4;

/// The header or a slot. Its checksum covers `[checked_from, checksum_at())`.
struct Part {
  std::size_t at;
  std::size_t checked_from;
  std::size_t size;

  [[nodiscard]] std::size_t checksum_at() const { return at + size - checksum_size; }
};

constexpr std::size_t parts = 1 + 2 * slots;

Part part(std::size_t index) {
  if (index == 0) return {0, 4, header_size};
  const std::size_t at = header_size + (index - 1) * slot_size;
  return {at, at, slot_size};
}

std::string name_of_part(std::size_t index) {
  char offset[32];
  std::snprintf(offset, sizeof offset, " at 0x%X", static_cast<unsigned>(part(index).at));
  if (index == 0) return std::string{"header"} + offset;
  return (index <= slots ? "saves[" : "quick_saves[") + std::to_string((index - 1) % slots) + "]" + offset;
}

auto& slot_of(auto& contents, std::size_t index) {
  return index < slots ? contents.saves[index] : contents.quick_saves[index - slots];
}

/// Calls `visit(offset, field)` for every known field.
void layout(auto& contents, auto visit) {
  const auto run = [&](std::size_t at, auto&... fields) { ((visit(at, fields), at += sizeof fields), ...); };
  auto& header = contents.header;
  run(0x003, header.region, header.revision.major, header.revision.minor, header.last_slot);
  run(0x008, header.free_mode_plays, header.coin_battle_plays, header.open_worlds);
  for (std::size_t i = 0; i < 2 * slots; ++i) {
    auto& slot = slot_of(contents, i);
    const std::size_t at = part(i + 1).at;
    run(at, slot.revision.major, slot.revision.minor, slot.flags, slot.world, slot.sub_world, slot.map_node);
    run(at + 0x009, slot.item_stock);
    run(at + 0x01E, slot.coins, slot.lives);
    run(at + 0x032, slot.world_flags);
    run(at + 0x068, slot.score, slot.stage_flags);
    run(at + 0x7C4, slot.deaths);
  }
}

template <class T>
void load_big_endian(const std::byte* at, T& value) {
  if constexpr (std::is_class_v<T>) {
    for (std::size_t i = 0; i < value.size(); ++i) load_big_endian(at + i * sizeof value[0], value[i]);
  } else {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < sizeof value; ++i) bits = bits << 8U | std::to_integer<std::uint32_t>(at[i]);
    value = static_cast<T>(bits);
  }
}

template <class T>
void store_big_endian(std::byte* at, const T& value) {
  if constexpr (std::is_class_v<T>) {
    for (std::size_t i = 0; i < value.size(); ++i) store_big_endian(at + i * sizeof value[0], value[i]);
  } else {
    for (std::size_t i = 0; i < sizeof value; ++i)
      at[i] = static_cast<std::byte>(static_cast<std::uint32_t>(value) >> (8 * (sizeof value - 1 - i)));
  }
}

std::uint32_t checksum_of(Bytes file, const Part& where) {
  return static_cast<std::uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(&file[where.checked_from]),
                                          static_cast<uInt>(where.checksum_at() - where.checked_from)));
}

void add(Report& report, Sort sort, std::string message) {
  report.problems.push_back({sort, std::move(message)});
  if (report.status != Status::damaged)
    report.status = sort <= Sort::bad_checksum ? Status::damaged : Status::incompatible;
}

auto& plays(auto& header, Mode mode, std::size_t world, std::size_t stage) {
  return (mode == Mode::free_mode ? header.free_mode_plays : header.coin_battle_plays).at(world).at(stage);
}

unsigned bit_of(std::size_t world) {
  if (world >= worlds) throw std::out_of_range{"memcard::nsmbw: worlds go from 0 to 9"};
  return 1U << world;
}

}  // namespace

std::string describe(Region region) {
  constexpr const char* names[] = {"America", "Europe", "Japan", "Korea", "Taiwan", "China"};
  const auto letter = static_cast<char>(region);
  const std::size_t index = region_letters.find(letter);
  return std::string{index == std::string_view::npos ? "an unknown region" : names[index]} + " (" +
         (letter > ' ' && letter <= '~' ? letter : '?') + ")";
}

void Header::initialize(Region new_region) {
  *this = {};
  region = new_region;
}

void Header::set_last_slot(std::size_t slot) {
  if (slot >= slots) throw std::out_of_range{"memcard::nsmbw: slots go from 0 to 2"};
  last_slot = static_cast<std::uint8_t>(slot);
}

std::uint16_t Header::play_count(Mode mode, std::size_t world, std::size_t stage) const {
  return plays(*this, mode, world, stage);
}

void Header::set_play_count(Mode mode, std::size_t world, std::size_t stage, unsigned count) {
  plays(*this, mode, world, stage) = static_cast<std::uint16_t>(std::min<unsigned>(count, max_play_count));
}

void Header::record_play(Mode mode, std::size_t world, std::size_t stage) {
  set_play_count(mode, world, stage, unsigned{play_count(mode, world, stage)} + count_of_a_play);
}

bool Header::is_world_open(std::size_t world) const { return (open_worlds & bit_of(world)) != 0; }

void Header::set_world_open(std::size_t world, bool open) {
  open_worlds = static_cast<std::uint16_t>(open ? open_worlds | bit_of(world) : open_worlds & ~bit_of(world));
}

void Contents::open_reached_worlds() {
  for (std::size_t i = 0; i < 2 * slots; ++i) {
    const Slot& slot = slot_of(*this, i);
    for (std::size_t world = 0; world < worlds && !slot.is_empty(); ++world) {
      if (slot.is_world_open(world)) header.set_world_open(world);
    }
  }
}

Report File::read(Bytes bytes, std::optional<Region> expected) {
  Report report;
  if (bytes.size() != file_size) {
    add(report, Sort::wrong_size,
        "the file has " + std::to_string(bytes.size()) + " bytes, not " + std::to_string(file_size));
  } else if (std::memcmp(bytes.data(), magic.data(), magic.size()) != 0) {
    add(report, Sort::wrong_magic, "the file does not start with SMN");
  }
  if (!report) return report;

  image_.assign(bytes.begin(), bytes.end());
  layout(*this, [&](std::size_t at, auto& field) { load_big_endian(&bytes[at], field); });
  const bool known = region_letters.find(static_cast<char>(header.region)) != std::string_view::npos;
  if (expected ? header.region != *expected : !known) {
    add(report, Sort::other_region,
        "the save is from " + describe(header.region) + (expected ? ", not " + describe(*expected) : ""));
  }
  for (std::size_t i = 0; i < parts; ++i) {
    std::uint32_t stored = 0;
    load_big_endian(&bytes[part(i).checksum_at()], stored);
    const Revision revision = i == 0 ? header.revision : slot_of(*this, i - 1).revision;
    if (stored != checksum_of(bytes, part(i))) {
      add(report, Sort::bad_checksum, name_of_part(i) + " fails its checksum");
    } else if (!revision.accepted()) {
      add(report, Sort::other_revision,
          name_of_part(i) + " has revision " + std::to_string(revision.major) + "." +
              std::to_string(revision.minor) + ", so the game would reset it");
    }
  }
  return report;
}

std::vector<std::byte> File::write() const {
  std::vector<std::byte> bytes = image_;
  std::memcpy(bytes.data(), magic.data(), magic.size());
  layout(*this, [&](std::size_t at, const auto& field) { store_big_endian(&bytes[at], field); });
  for (std::size_t i = 0; i < parts; ++i)
    store_big_endian(&bytes[part(i).checksum_at()], checksum_of(bytes, part(i)));
  return bytes;
}

}  // namespace memcard::nsmbw
