#include "story/align.hpp"

#include <algorithm>
#include <bit>

#include "story/place.hpp"

namespace memcard::story::detail {
namespace {

// What each kind of evidence is worth. A kept statement outweighs any likeness, so a line that survives
// is never taken for the rewording of another.
constexpr std::int32_t kept_score = 800;
constexpr std::int32_t same_twin_score = 300;
constexpr std::int32_t likeness_score = 480;
constexpr std::int32_t adjacent_score = 60;
constexpr std::int32_t replaced_score = 80;
constexpr std::int32_t unlike_score = 50;
constexpr std::int32_t voice_score = 24;
constexpr std::int32_t insertion_cost = 2;
constexpr std::int32_t impossible = -(1 << 28);

/// How far statements are looked for, beyond what the section's change of length explains.
constexpr std::uint32_t reach = 256;

std::uint32_t difference(std::uint32_t a, std::uint32_t b) { return a > b ? a - b : b - a; }

/// The cost of leaving out `found` statements at an end of the section, where `expected` were left out.
std::int32_t margin_cost(std::uint32_t found, std::uint32_t expected) {
  return static_cast<std::int32_t>(std::min<std::uint32_t>(difference(found, expected), 64)) * insertion_cost;
}

/// The share of their words that two statements have in common, above what chance gives, or zero.
std::int32_t likeness(const Place& place, const Statement& statement) {
  int common = 0;
  int before = 0;
  int now = 0;
  for (unsigned i = 0; i < 2; ++i) {
    common += std::popcount(place.words[i] & statement.words[i]);
    before += std::popcount(place.words[i]);
    now += std::popcount(statement.words[i]);
  }
  const int above_chance = 64 * common - before * now;
  const int possible = 32 * (before + now) - before * now;
  return above_chance * 5 < possible * 2 || possible == 0 ? 0 : likeness_score * above_chance / possible;
}

/// What a path counts for when a pair follows it.
std::int32_t worth(const Alignment& path) { return path.score + (path.adjacent ? adjacent_score : 0); }

/// Extends `path` by pairing the window's statement `row` with the section's statement `column`.
Alignment pair(Alignment path, const Place& place, std::uint32_t row, const Statement& statement,
               std::uint32_t column) {
  const std::uint32_t print = window_at(place, row);
  const std::uint32_t changed = print ^ statement.print;
  const bool same_voice = (changed & print::voice_bits) == 0;
  const bool is_position = row == place.index;
  Fate fate = Fate::replaced;
  path.score = worth(path);
  if (print::identity(changed) == 0) {
    const bool own = print::is_own(print);
    const bool ahead = row >= place.index;
    fate = Fate::kept;
    path.score += kept_score + (is_position && place.twins == statement.twins() ? same_twin_score : 0);
    ++path.kept;
    if (print::is_prose(print)) ++path.kept_prose;
    if (ahead) ++path.kept_ahead;
    if (own) ++path.own;
    if (own && ahead) ++path.own_ahead;
  } else if ((changed & print::sort_bits) != 0 || (!same_voice && !print::is_prose(print))) {
    return {.score = impossible};
  } else if (const std::int32_t like = is_position ? likeness(place, statement) : 0; like != 0) {
    fate = Fate::reworded;
    path.score += replaced_score + like + (same_voice ? voice_score : 0);
  } else {
    // The position's words are known and differ, so a neighbour has the better claim.
    path.score += (is_position ? unlike_score : replaced_score) + (same_voice ? voice_score : 0);
  }
  if (is_position) path.fate = fate;
  if (row >= place.index && path.index == none) path.index = column;
  path.adjacent = true;
  return path;
}

}  // namespace

Alignment align(const Tables& tables, const Place& place, const Section& section) {
  const Window window{place.index, place.length};
  const std::uint32_t rows = window.end - window.first;
  const std::uint32_t slack = reach + std::min(difference(section.length, place.length), section.length);
  const std::uint32_t from = std::min(window.first - std::min(window.first, slack), section.length);
  const auto to =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(section.length, std::uint64_t{window.end} + slack));

  // One column of the table: for each number of rows, the best path so far.
  Alignment paths[window_size];
  for (Alignment& path : paths) path.score = impossible;
  Alignment best{.score = impossible};

  for (std::uint32_t column = from; column < to; ++column) {
    const Statement statement = statement_at(tables, section.first + column);
    Alignment diagonal{.score = impossible};
    for (std::uint32_t row = 0; row < rows; ++row) {
      const std::uint32_t old_index = window.first + row;
      const Alignment start{.score = column + old_index == 0 ? adjacent_score / 2
                                                             : -margin_cost(column, old_index)};
      if (worth(start) > worth(diagonal)) diagonal = start;
      const Alignment paired = pair(diagonal, place, old_index, statement, column);

      Alignment& path = paths[row];
      diagonal = path;
      path.score -= insertion_cost;
      if (row != 0 && paths[row - 1].score > path.score) {
        path = paths[row - 1];
        if (old_index == place.index) path.index = column + 1;
      }
      path.adjacent = false;
      if (!paired.adjacent) continue;
      if (paired.score + adjacent_score * 2 / 3 > path.score) path = paired;

      const std::int32_t score =
          paired.score - margin_cost(section.length - column, place.length - old_index);
      if (score > best.score) {
        best = paired;
        best.score = score;
        if (best.index == none) best.index = column + 1;
      }
    }
  }
  return best;
}

}  // namespace memcard::story::detail
