#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <functional>
#include <map>
#include <string>

namespace bench {

/// Runs contenders in random turns through Google Benchmark, and keeps each one's median wall time.
class Race {
 public:
  /// Each of `turns` turns times `calls` calls.
  Race(int turns, int calls) : turns_{turns}, calls_{calls} {}

  /// `prepare` runs before each turn, untimed.
  template <class Body>
  void add(const std::string& name, const Body& body, const std::function<void()>& prepare = [] {}) {
    enter(name, [=, calls = calls_] {
      prepare();
      const auto start = std::chrono::steady_clock::now();
      for (int call = 0; call < calls; ++call) {
        body();
        benchmark::ClobberMemory();
      }
      return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count() / calls;
    });
  }

  /// Prints each median under `title`.
  void run(const std::string& title);
  /// Seconds a call.
  double operator[](const std::string& name) const { return medians_.at(name); }

 private:
  void enter(const std::string& name, const std::function<double()>& turn) const;

  int turns_;
  int calls_;
  std::map<std::string, double> medians_;
};

/// Each prints a figure beside its target, and whether that is met.
void at_least(const std::string& what, double figure, double target);
void at_most(const std::string& what, double figure, double target);

/// Ends the run when a contender did not do its job.
void require(bool condition, const char* what);

}  // namespace bench
