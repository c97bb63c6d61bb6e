#include <algorithm>
#include <cstdlib>

#include "memcard/formats/score_text.hpp"

/// What was read can be written and read again without a problem, and makes a CSV row each.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace memcard;
  const ScoreText first = parse_score_text({reinterpret_cast<const char*>(data), size});
  for (const ScoreProblem& problem : first.problems) {
    if (problem.message().find_first_of("\n\r\x1b") != std::string::npos) std::abort();
  }
  const ScoreText second = parse_score_text(format_score_text(first.rows));
  const auto same = [](const ScoreRow& a, const ScoreRow& b) {
    return a.score == b.score && a.time == b.time;
  };
  if (!second.problems.empty() || !std::ranges::equal(first.rows, second.rows, same)) std::abort();
  if (std::ranges::count(format_score_csv(first.rows), '\n') != std::ssize(first.rows) + 1) std::abort();
  return 0;
}
