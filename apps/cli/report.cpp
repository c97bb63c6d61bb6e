#include "cli/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/json_printer.hpp"
#include "formats/iso_time.hpp"

namespace memcard::cli {
namespace {

std::size_t width_of(std::string_view text) {
  const auto starts_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; };
  return static_cast<std::size_t>(std::ranges::count_if(printable(text), starts_character));
}

/// Without the names of nested objects, so that `{"summary": {"level": 3}}` is `level=3`.
void append_leaves(std::string& line, const Json& object) {
  constexpr std::size_t longest_value = 40;
  constexpr std::size_t longest_line = 160;
  for (const auto& [key, value] : object.members()) {
    if (line.size() > longest_line) return;
    if (value.is(Json::Type::object)) {
      append_leaves(line, value);
    } else if (key != "saved_at") {
      line += fmt::format("{}{}={}", line.empty() ? "" : " ", key, to_line(value, longest_value));
    }
  }
}

}  // namespace

Table::Table(const std::vector<std::string_view>& headings) : rows_(1) {
  for (const std::string_view heading : headings) rows_[0].emplace_back(heading, Tint::faint);
}

void Table::print() const {
  if (rows_.size() == 1) return;
  std::vector<std::size_t> widths(rows_[0].size());
  for (std::size_t i = 0; i < widths.size(); ++i) {
    for (const std::vector<Cell>& row : std::span{rows_}.subspan(1))
      widths[i] = std::max(widths[i], width_of(row[i].text));
    if (widths[i] != 0) widths[i] = std::max(widths[i], rows_[0][i].text.size());
  }
  for (const std::vector<Cell>& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      if (widths[i] == 0) continue;
      line += row[i].tint ? tinted(*row[i].tint, row[i].text) : printable(row[i].text);
      line.append(widths[i] - width_of(row[i].text) + 2, ' ');
    }
    print_line(line.erase(line.find_last_not_of(' ') + 1));
  }
}

std::string_view health_name(Status status) {
  if (status == Status::loaded) return "sound";
  return status == Status::empty ? "removed" : name(status);
}

Tint tint_of(Status status) {
  if (status == Status::loaded) return Tint::good;
  return status <= Status::empty ? Tint::warning : Tint::bad;
}

std::string time_text(std::int64_t seconds) {
  return seconds != 0 && formats::has_iso_form(seconds) ? formats::format_iso_time({seconds}) : "";
}

void write_time_member(JsonSink& sink, std::int64_t seconds) {
  const std::string text = time_text(seconds);
  sink.key("time");
  text.empty() ? sink.null() : sink.string(text);
}

std::string summary_text(const Json& summary) {
  std::string line;
  if (summary.is(Json::Type::object)) append_leaves(line, summary);
  return line;
}

void write_place(JsonSink& sink, const Place& place) {
  sink.member("file", place.path.string());
  if (!place.game.empty()) {
    sink.member("game", place.game);
    sink.member("slot", place.slot);
  }
  if (place.dump) sink.member("offset", place.dump->region.offset);
  if (place.format != nullptr) sink.member("format", place.format->name);
}

void report_write(const Arguments& arguments, const Place& place, const std::string& outcome) {
  if (!arguments.has("--json")) return print_line(printable(place.label() + ": " + outcome));
  JsonPrinter json;
  json.begin_object();
  write_place(json, place);
  json.member("outcome", outcome);
  json.end();
}

}  // namespace memcard::cli
