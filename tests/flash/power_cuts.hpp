#pragma once

#include <cstdint>
#include <string>

#include "flash/workloads.hpp"
#include "memcard/flash.hpp"

namespace memcard::testing {

struct Campaign {
  Workload workload;
  FlashGeometry geometry{};
  /// Runs `maintain()` between saves.
  bool maintained = false;
  /// How often the ring turns after the games' first saves.
  std::uint32_t laps = 2;
  /// 1 cuts every write in every way. N tries one in N of those, but more of the writes around an erase.
  std::uint32_t sample = 1;
  std::uint32_t seed = 1;
};

/// Small cards, on which nearly every store collects or opens a sector.
inline constexpr Campaign other_geometries[] = {
    {.workload = {"one spare", 3, 500, 3, 20}, .geometry = {1024, 4, 1}, .laps = 3},
    {.workload = {"two sectors", 2, 100, 2, 9}, .geometry = {1024, 2, 1}, .laps = 5},
    {.workload = {"long writes", 2, 1500, 0, 0}, .geometry = {1024, 8, 8}},
    {.workload = {"ECC", 3, 900, 4, 30}, .geometry = {2048, 7, 32}},
    {.workload = {"whole pages", 2, 600, 2, 9}, .geometry = {1024, 16, 256}, .laps = 3},
};

struct CampaignResult {
  std::uint64_t writes = 0;
  std::uint64_t first_cuts = 0;
  /// Cuts in the recovery from an earlier one.
  std::uint64_t later_cuts = 0;
  std::uint64_t failures = 0;
  std::string first_failure;
};

/// Runs a workload and, at its writes, cuts the power on a copy of the flash. Each copy is then rebooted,
/// saved to and cut again until a save gets through, and judged at every boot by a model of the games' data.
CampaignResult run_campaign(const Campaign& campaign);

}  // namespace memcard::testing
