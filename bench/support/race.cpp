#include "support/race.hpp"

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace bench {
namespace {

class MedianKeeper : public benchmark::BenchmarkReporter {
 public:
  explicit MedianKeeper(std::map<std::string, double>& medians) : medians_{medians} {}

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name == "median")
        medians_[run.run_name.function_name] = run.GetAdjustedRealTime() / 1e9;
    }
  }

 private:
  std::map<std::string, double>& medians_;
};

void print_target(const std::string& what, double figure, const char* relation, double target, bool met) {
  std::printf("  %-62s %8.2f  (target %s %g) %s\n", what.c_str(), figure, relation, target,
              met ? "met" : "MISSED");
  std::fflush(stdout);
}

}  // namespace

void Race::enter(const std::string& name, const std::function<double()>& turn) const {
  const auto run_turn = [turn](benchmark::State& state) {
    while (state.KeepRunning()) state.SetIterationTime(turn());
  };
  benchmark::RegisterBenchmark(name.c_str(), run_turn)->Iterations(1)->Repetitions(turns_)->UseManualTime();
}

void Race::run(const std::string& title) {
  static char program[] = "bench";
  static char interleave[] = "--benchmark_enable_random_interleaving=true";
  static char* arguments[] = {program, interleave};
  int count = 2;
  benchmark::Initialize(&count, arguments);
  MedianKeeper keeper{medians_};
  benchmark::RunSpecifiedBenchmarks(&keeper);
  benchmark::ClearRegisteredBenchmarks();

  std::printf("\n%s\n", title.c_str());
  for (const auto& [name, seconds] : medians_) {
    const int unit = seconds < 1e-6 ? 0 : (seconds < 1e-3 ? 1 : 2);
    static constexpr double scales[] = {1e9, 1e6, 1e3};
    static constexpr const char* units[] = {"ns", "us", "ms"};
    std::printf("  %-40s %8.2f %s\n", name.c_str(), seconds * scales[unit], units[unit]);
  }
}

void at_least(const std::string& what, double figure, double target) {
  print_target(what, figure, ">=", target, figure >= target);
}

void at_most(const std::string& what, double figure, double target) {
  print_target(what, figure, "<=", target, figure <= target);
}

void require(bool condition, const char* what) {
  if (condition) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::exit(1);
}

}  // namespace bench
