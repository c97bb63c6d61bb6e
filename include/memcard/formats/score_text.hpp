#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "memcard/status.hpp"

/// Score tables as text: `NAME|score|time`, a row a line. Nothing here depends on the locale or the time
/// zone.
namespace memcard {

/// UTC, in the 100 ns ticks that the format holds.
using ScoreTime = std::chrono::sys_time<std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>>;

struct ScoreRow {
  static constexpr std::size_t name_length = 3;

  /// As read, it is padded with spaces to three characters; a longer one is kept whole.
  std::string name;
  std::int64_t score = 0;
  /// Nothing when it is not known, which is written as the year 1.
  std::optional<ScoreTime> time{};

  friend bool operator==(const ScoreRow&, const ScoreRow&) = default;
};

struct ScoreProblem {
  enum class Sort : std::uint8_t {
    not_a_row,  ///< skipped: it does not have three columns
    bad_score,  ///< skipped
    not_text,   ///< skipped: it holds zero bytes
    bad_time,   ///< the row is kept, without a time
  };

  Sort sort = Sort::not_a_row;
  /// From 1.
  std::size_t line = 0;
  /// The start of the line or column at fault, as it is in the file.
  std::string text;

  /// One line for a person, without control characters.
  [[nodiscard]] std::string message() const;
};

struct ScoreText {
  enum class Outcome : std::uint8_t { read, no_file, nothing_usable, unreadable };

  Outcome outcome = Outcome::nothing_usable;
  /// In the file's order.
  std::vector<ScoreRow> rows;
  std::vector<ScoreProblem> problems;

  explicit operator bool() const { return outcome == Outcome::read; }
};

[[nodiscard]] ScoreText parse_score_text(std::string_view text);
[[nodiscard]] ScoreText read_score_text(const std::filesystem::path& path);

/// Names are cut or padded to three characters, with a space for each `|` and control character. A time
/// outside the years 1 to 9999 is written as not known.
[[nodiscard]] std::string format_score_text(std::span<const ScoreRow> rows);
/// Replaces the file whole or not at all. Gives `stored`, `full` or `write_failed`.
[[nodiscard]] Result write_score_text(const std::filesystem::path& path, std::span<const ScoreRow> rows);

/// RFC 4180, with a header. A name that a spreadsheet would take for a formula or a number gets a `'` first.
[[nodiscard]] std::string format_score_csv(std::span<const ScoreRow> rows);

}  // namespace memcard
