// Cuts the power at every write of two laps of each workload, in every way. Exits with 1 if anything is lost.
//   flash_power [SEED]
#include <cstdio>
#include <cstdlib>

#include "flash/power_cuts.hpp"

int main(int argc, char** argv) {
  using namespace memcard::testing;
  const auto seed = static_cast<std::uint32_t>(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 1);
  unsigned long long cuts = 0;
  unsigned long long failures = 0;
  const auto run = [&](Campaign campaign) {
    campaign.seed = seed;
    const CampaignResult result = run_campaign(campaign);
    cuts += result.first_cuts + result.later_cuts;
    failures += result.failures;
    const auto wide = [](std::uint64_t number) { return static_cast<unsigned long long>(number); };
    std::printf("%-20s %-10s %6llu writes %7llu cuts %7llu more in recovery %llu failures %s\n",
                campaign.workload.name, campaign.maintained ? "maintained" : "", wide(result.writes),
                wide(result.first_cuts), wide(result.later_cuts), wide(result.failures),
                result.first_failure.c_str());
    std::fflush(stdout);
  };
  for (const bool maintained : {false, true}) {
    for (Campaign campaign : other_geometries) {
      campaign.maintained = maintained;
      run(campaign);
    }
  }
  // Recovery runs with and without maintain() in any case, so each workload needs only one of the two.
  bool maintained = false;
  for (const Workload& workload : workloads) {
    run({.workload = workload, .maintained = maintained});
    maintained = !maintained;
  }
  std::printf("%llu cuts, %llu failures\n", cuts, failures);
  return failures == 0 ? 0 : 1;
}
