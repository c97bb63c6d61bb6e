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
