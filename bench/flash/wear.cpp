// Counts erases and models stalls, through Save<T> on a simulated chip. Exits with 1 if a target is missed.
//   flash_wear [FOLDER]
// FOLDER gets each workload's flash as it was before the store that had most to read, for the emulator.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <deque>
#include <filesystem>
#include <fstream>
#include <vector>

#include "flash/workloads.hpp"
#include "memcard/flash_card.hpp"
#include "memcard/save.hpp"
#include "memcard/simulated_flash.hpp"

namespace {

using memcard::testing::Workload;

constexpr int saves = 10'000;

struct Figures {
  unsigned erases = 0;
  unsigned most_erases = 0;
  double store_ms = 0;
  double step_ms = 0;
  bool correct = true;
  std::vector<std::byte> busiest_image;
};

double milliseconds_since(std::uint64_t start, const memcard::SimulatedFlash& flash) {
  return static_cast<double>(flash.counters().microseconds() - start) / 1000;
}

void maintain(memcard::FlashCard& card, const memcard::SimulatedFlash& flash, Figures& figures) {
  for (bool more = true; more;) {
    const std::uint64_t start = flash.counters().microseconds();
    more = card.maintain();
    figures.step_ms = std::max(figures.step_ms, milliseconds_since(start, flash));
  }
}

template <std::size_t Size>
Figures measure(const Workload& workload, memcard::FlashGeometry geometry, bool maintained) {
  using Save = memcard::Save<memcard::testing::Blob<Size>>;
  Figures figures;
  memcard::SimulatedFlash flash{geometry};
  memcard::FlashCard card{flash};
  memcard::testing::Random random;
  std::deque<Save> games;
  for (std::uint32_t game = 0; game < workload.games; ++game) {
    Workload::fill(random, games.emplace_back(card, memcard::testing::game_id(game)).data.bytes);
    figures.correct &= games.back().store().durable();
  }
  if (maintained) maintain(card, flash, figures);
  flash.reset_counters();

  std::uint64_t most_read = 0;
  std::vector<std::byte> image;
  for (int save = 0; save < saves; ++save) {
    Save& game = games[workload.pick_game(random)];
    workload.change(random, game.data.bytes);
    image.assign(flash.bytes().begin(), flash.bytes().end());
    const memcard::FlashCounters before = flash.counters();
    figures.correct &= game.store().durable();
    figures.store_ms = std::max(figures.store_ms, milliseconds_since(before.microseconds(), flash));
    if (flash.counters().bytes_read - before.bytes_read > most_read) {
      most_read = flash.counters().bytes_read - before.bytes_read;
      figures.busiest_image = image;
    }
    if (maintained) maintain(card, flash, figures);
  }

  memcard::FlashCard rebooted{flash};
  for (std::uint32_t game = 0; game < workload.games; ++game) {
    Save found{rebooted, memcard::testing::game_id(game)};
    figures.correct &= found.load() && std::memcmp(found.data.bytes, games[game].data.bytes, Size) == 0;
  }
  figures.erases = static_cast<unsigned>(flash.counters().erases);
  for (std::uint32_t sector = 0; sector < geometry.sector_count; ++sector) {
    figures.most_erases = std::max<unsigned>(figures.most_erases, flash.erases(sector));
  }
  return figures;
}

struct Targets {
  /// 0 for none.
  unsigned erases = 0;
  bool stall = false;
};

template <const Workload& Load>
bool report(Targets targets, const char* folder, memcard::FlashGeometry geometry = {}) {
  const Figures plain = measure<Load.size>(Load, geometry, false);
  const Figures maintained = measure<Load.size>(Load, geometry, true);
  bool met = !targets.stall || maintained.store_ms <= 2;
  for (const Figures* figures : {&plain, &maintained}) {
    met &= figures->correct && (targets.erases == 0 || figures->erases <= targets.erases) &&
           (figures->most_erases - 1) * geometry.sector_count <= figures->erases && figures->step_ms <= 45.4;
  }
  std::printf("%-22s %6u %10u %6s %7u / %-6.1f %8.1f %10.1f %10.1f  %s\n", Load.name, plain.erases,
              maintained.erases, targets.erases != 0 ? std::to_string(targets.erases).c_str() : "",
              plain.most_erases, static_cast<double>(plain.erases) / geometry.sector_count, plain.store_ms,
              maintained.store_ms, maintained.step_ms, met ? "ok" : "MISSED");
  if (folder != nullptr) {
    std::ofstream file{std::filesystem::path{folder} / (std::string{Load.name, 2} + ".img"),
                       std::ios::binary};
    met &=
        file.write(reinterpret_cast<const char*>(plain.busiest_image.data()), std::ssize(plain.busiest_image))
            .good();
  }
  return met;
}

template <std::size_t Number>
constexpr Workload standard = memcard::testing::workloads[Number - 1];
constexpr Workload handheld{"X1 30 small games", 30, 200, 3, 2};
constexpr Workload sandbox{"X2 one 24 KB world", 1, 24000, 5, 40};
constexpr Workload ecc{"X3 ECC, 32 x 2 KB", 4, 700, 3, 10};

}  // namespace

int main(int argc, char** argv) {
  const char* const folder = argc > 1 ? argv[1] : nullptr;
  std::printf("%d saves               Erases                   Per sector       Longest, modelled ms\n",
              saves);
  std::puts(
      "                        plain maintained target    most / mean      store maintained maintain()");
  bool met = report<standard<1>>({57, true}, folder);
  met &= report<standard<2>>({110, true}, folder);
  met &= report<standard<3>>({400, true}, folder);
  met &= report<standard<4>>({400, true}, folder);
  met &= report<standard<5>>({2700}, folder);
  met &= report<standard<6>>({2200}, folder);
  met &= report<handheld>({}, nullptr);
  met &= report<sandbox>({}, nullptr);
  met &= report<ecc>({}, nullptr, {2048, 32, 8});
  return met ? 0 : 1;
}
