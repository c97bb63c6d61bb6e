#pragma once

#include <chrono>
#include <cstdint>

namespace memcard {

/// What happened between runs. Plain data for a saved struct: call `begin` after loading and `end` before
/// the last store. A board without a clock passes `{}` as the time.
struct LaunchRecord {
  using Time = std::chrono::sys_seconds;

  static Time now() { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

  std::uint32_t launch_count = 0;
  Time first_launch{};
  Time this_launch{};
  /// When the previous run ended or, if it was not clean, when it was last known to be running.
  Time previous_end{};
  /// False when the previous run never stored its `end`: it crashed, was killed or lost power.
  bool previous_was_clean = true;
  std::uint32_t scores_saved = 0;
  Time last_seen{};
  bool running = false;

  /// Store soon after, or a crash in this run will go unnoticed.
  void begin(Time time = now()) {
    if (launch_count == 0) first_launch = time;
    if (launch_count != UINT32_MAX) ++launch_count;
    previous_end = last_seen;
    previous_was_clean = !running;
    this_launch = last_seen = time;
    running = true;
  }

  void count_score(Time time = now()) {
    if (scores_saved != UINT32_MAX) ++scores_saved;
    last_seen = time;
  }

  void end(Time time = now()) {
    last_seen = time;
    running = false;
  }
};

}  // namespace memcard
