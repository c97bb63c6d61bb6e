#include "journal/alignment.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "memcard/detail/endian.hpp"

namespace memcard::journal {
namespace {

/// Neighbouring structs often share most of their fields, so a shorter match proves little.
constexpr std::size_t convincing = 256;

bool agree(Bytes before, Bytes after, Alignment at) {
  return at.before + convincing <= before.size() && at.after + convincing <= after.size() &&
         std::memcmp(&before[at.before], &after[at.after], convincing) == 0;
}

/// Hashes 24 bytes. 0 for a repeating pattern, such as zeros, which would match at any shift.
std::uint32_t fingerprint(const std::byte* bytes) {
  const auto word = [&](std::size_t index) {
    return detail::load_little_endian<std::uint64_t>(bytes + 8 * index);
  };
  if (word(0) == word(1) && word(1) == word(2)) return 0;
  constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
  return static_cast<std::uint32_t>(
             ((std::rotl(std::rotl(word(0) * odd, 29) * odd + word(1), 29) * odd + word(2)) * odd) >> 32U) |
         1U;
}

/// Samples the old bytes every `stride` and the new every `stride + 1`. The two grids meet within any match
/// of `stride * (stride + 1)` bytes.
std::optional<Alignment> find_shifted(Bytes before, Bytes after, std::size_t window, std::size_t stride) {
  struct Sample {
    std::uint32_t fingerprint;
    std::uint32_t at;
  };
  if (before.size() < convincing || after.size() < convincing) return std::nullopt;
  const std::size_t last_before = std::min(window, before.size() - convincing);
  std::vector<Sample> table(std::bit_ceil(2 * (last_before / stride + 1)));
  const auto place = [&](std::uint32_t print) -> Sample& {
    std::size_t index = (print >> 1U) & (table.size() - 1);
    while (table[index].fingerprint != 0 && table[index].fingerprint != print)
      index = (index + 1) & (table.size() - 1);
    return table[index];
  };
  for (std::size_t at = 0; at <= last_before; at += stride) {
    const std::uint32_t print = fingerprint(&before[at]);
    if (Sample& sample = place(print); sample.fingerprint == 0)
      sample = {print, static_cast<std::uint32_t>(at)};
  }
  for (std::size_t at = 0; at <= std::min(window, after.size() - convincing); at += stride + 1) {
    const Sample& sample = place(fingerprint(&after[at]));
    if (sample.fingerprint != 0 && agree(before, after, {sample.at, at})) return Alignment{sample.at, at};
  }
  return std::nullopt;
}

std::optional<Alignment> find_in_place(Bytes before, Bytes after, std::size_t from, std::size_t window,
                                       std::size_t stride) {
  for (std::size_t at = from; at < std::min({window, before.size(), after.size()}); at += stride) {
    if (agree(before, after, {at, at})) return Alignment{at, at};
  }
  return std::nullopt;
}

}  // namespace

Alignment realign(Bytes before, Bytes after) {
  std::size_t stride = 8;
  for (std::size_t window = 1024, searched = 32;; searched = window, window *= 4, stride *= 2) {
    std::optional<Alignment> found = find_in_place(before, after, searched, window, 4 * stride);
    if (!found) found = find_shifted(before, after, window, stride);
    if (found) {
      while (found->before != 0 && found->after != 0 &&
             before[found->before - 1] == after[found->after - 1]) {
        --found->before;
        --found->after;
      }
      return *found;
    }
    if (window >= std::max(before.size(), after.size())) return {before.size(), after.size()};
  }
}

}  // namespace memcard::journal
