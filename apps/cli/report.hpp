#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/json.hpp"
#include "cli/place.hpp"
#include "cli/terminal.hpp"

/// What the commands' reports share.
namespace memcard::cli {

/// Columns as wide as their widest cell. Cells are made printable, and a column that is all empty is left
/// out.
class Table {
 public:
  struct Cell {
    Cell(std::string content) : text{std::move(content)} {}
    Cell(std::string_view content, Tint colour) : text{content}, tint{colour} {}

    std::string text;
    std::optional<Tint> tint;
  };

  explicit Table(const std::vector<std::string_view>& headings);
  void add(std::vector<Cell> row) { rows_.push_back(std::move(row)); }
  /// Nothing when there are no rows.
  void print() const;

 private:
  std::vector<std::vector<Cell>> rows_;
};

/// As `name(status)`, but `sound` for `loaded` and `removed` for `empty`.
[[nodiscard]] std::string_view health_name(Status status);
[[nodiscard]] Tint tint_of(Status status);

/// ISO 8601 in UTC; empty for 0, which is a card without a clock.
[[nodiscard]] std::string time_text(std::int64_t seconds);
/// The same, or null.
void write_time_member(JsonSink& sink, std::int64_t seconds);

/// A summary's values on one short line; empty for null.
[[nodiscard]] std::string summary_text(const Json& summary);

/// The members `file` and, where they are known, `game`, `slot`, `offset` and `format`.
void write_place(JsonSink& sink, const Place& place);

/// Tells what a command that writes has done, as text or with `--json`.
void report_write(const Arguments& arguments, const Place& place, const std::string& outcome);

}  // namespace memcard::cli
