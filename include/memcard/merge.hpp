#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "memcard/detail/record_type.hpp"
#include "memcard/enum_array.hpp"
#include "memcard/play_counts.hpp"
#include "memcard/scores.hpp"

/// Merges for what only ever grows. Each gives the same result when it is repeated, or done the other way
/// round, so machines that merge on their own still agree.
namespace memcard {

/// The union of flags, or the higher of two counts.
template <class Number>
  requires std::is_arithmetic_v<Number>
constexpr void merge(Number& ours, Number theirs) {
  if (theirs > ours) ours = theirs;
}

template <std::size_t Size>
void merge(std::bitset<Size>& ours, const std::bitset<Size>& theirs) {
  ours |= theirs;
}

/// The union of two `std::set`s, or of anything like them.
template <class Set>
  requires std::is_same_v<typename Set::key_type, typename Set::value_type> &&
           requires { typename Set::insert_return_type; }
void merge(Set& ours, const Set& theirs) {
  if (&ours != &theirs) ours.insert(theirs.begin(), theirs.end());
}

template <class T, std::size_t Size>
constexpr void merge(std::array<T, Size>& ours, const std::array<T, Size>& theirs) {
  for (std::size_t i = 0; i < Size; ++i) memcard::merge(ours[i], theirs[i]);
}

template <class Enum, class T>
constexpr void merge(EnumArray<Enum, T>& ours, const EnumArray<Enum, T>& theirs) {
  merge(ours.values, theirs.values);
}

/// Each count becomes the higher of the two, since plays from before the fork are in both.
template <std::size_t Levels, std::size_t Modes, class Count>
constexpr void merge(PlayCounts<Levels, Modes, Count>& ours, const PlayCounts<Levels, Modes, Count>& theirs) {
  for (std::size_t level = 0; level < Levels; ++level) merge(ours.counts[level], theirs.counts[level]);
}

/// The best rows of both tables; a row that is in both counts once. Which of two equal scores came first is
/// not known, so those are ordered by their stored bytes.
template <class Entry, int N, Order Ranking, auto TieBreak, Names Naming>
void merge(HighScores<Entry, N, Ranking, TieBreak, Naming>& ours,
           const HighScores<Entry, N, Ranking, TieBreak, Naming>& theirs) {
  using Table = HighScores<Entry, N, Ranking, TieBreak, Naming>;
  detail::BufferFor<Entry> bytes[2];
  const auto above = [&](const Entry& a, const Entry& b) {
    if (Table::beats(a, b) != Table::beats(b, a)) return Table::beats(a, b);
    detail::write_record(a, 1, bytes[0]);
    detail::write_record(b, 1, bytes[1]);
    return std::ranges::lexicographical_compare(bytes[0].bytes(), bytes[1].bytes());
  };
  Table sorted[2] = {ours, theirs};
  for (Table& table : sorted) std::sort(table.begin(), table.begin() + table.count(), above);
  ours.clear();
  const std::span<const Entry> first = sorted[0].filled();
  const std::span<const Entry> second = sorted[1].filled();
  int row = 0;
  for (std::size_t a = 0, b = 0; row < N && (a < first.size() || b < second.size()); ++row) {
    const bool take_first = b == second.size() || (a < first.size() && !above(second[b], first[a]));
    const bool take_second = a == first.size() || (b < second.size() && !above(first[a], second[b]));
    ours[row] = take_first ? first[a] : second[b];
    a += take_first ? 1 : 0;
    b += take_second ? 1 : 0;
  }
  ours.set_count(row);
}

}  // namespace memcard
