#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "cli/story/script.hpp"
#include "cli/terminal.hpp"
#include "memcard/story/tools.hpp"

namespace memcard::cli {
namespace {

using Json = nlohmann::ordered_json;
using story::Match;

constexpr Match matches[] = {Match::exact, Match::moved, Match::section, Match::lost};

/// An image has no line numbers.
std::string as_text(const story::Compiled& script, const story::Spot& spot) {
  std::string place;
  if (!script.origins.empty()) {
    const story::Origin origin = script.origins[spot.statement];
    place = fmt::format("{}:{} ", script.files[origin.file], origin.line);
  }
  return printable(fmt::format("{}#{} {}", place, spot.section, spot.summary));
}

Json as_json(const story::Compiled& script, const story::Spot& spot) {
  Json json{{"section", spot.section}, {"text", spot.summary}};
  if (!script.origins.empty()) {
    json["file"] = script.files[script.origins[spot.statement].file];
    json["line"] = script.origins[spot.statement].line;
  }
  return json;
}

Exit diff(const Arguments& arguments) {
  const story::Compiled before = read_story(arguments.text("OLD"));
  print_diagnostics(before.diagnostics, false);
  const story::Compiled after = read_story(arguments.text("NEW"));
  print_diagnostics(after.diagnostics, false);
  const story::Comparison comparison = story::compare(before.story(), after.story());

  std::map<Match, std::size_t> counts;
  Json report{{"places", Json::array()}, {"notes", comparison.notes}};
  for (const auto& [match, saved, resumed] : comparison.places) {
    ++counts[match];
    if (arguments.has("--json")) {
      report["places"].push_back({{"match", name(match)},
                                  {"saved", as_json(before, saved)},
                                  {"resumed", match == Match::lost ? Json{} : as_json(after, resumed)}});
    } else if (match != Match::exact || arguments.has("--all")) {
      const Tint tint = match == Match::lost      ? Tint::bad
                        : match == Match::section ? Tint::warning
                                                  : Tint::good;
      print_line(tinted(tint, fmt::format("{:<8}", name(match))) + as_text(before, saved));
      if (match != Match::lost && match != Match::exact) print_line("     -> " + as_text(after, resumed));
    }
  }

  std::string summary = fmt::format("{} places", comparison.places.size());
  for (const Match match : matches) {
    report[std::string{name(match)}] = counts[match];
    summary += fmt::format("{} {} {}", match == Match::exact ? ":" : ",", counts[match], name(match));
  }
  if (arguments.has("--json")) {
    print_json(report);
  } else {
    for (const std::string& note : comparison.notes) print_line(printable("note: " + note));
    print_line(summary);
  }
  return counts[Match::lost] == 0 ? Exit::ok : Exit::failed;
}

const Registered<Command> command{{
    .name = "story diff",
    .summary = "Say where each save of the old script resumes in the new; exits 1 if one is lost",
    .examples = {"memcard story diff released/ferry.story ferry.story"},
    .parameters = {{"OLD", "The script that players have, or its image"},
                   {"NEW", "The edited one"},
                   {"--all", "List the places that match exactly too", Takes::flag},
                   json_flag},
    .run = diff,
}};

}  // namespace
}  // namespace memcard::cli
