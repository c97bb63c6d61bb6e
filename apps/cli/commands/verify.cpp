#include <fmt/core.h>

#include "cli/health.hpp"
#include "cli/json_printer.hpp"
#include "cli/report.hpp"

namespace memcard::cli {
namespace {

struct Checked {
  /// Of a card as a whole, when it has no game.
  Place place;
  std::string label;
  Health health;
};

void print_report(const std::vector<Checked>& all) {
  for (const auto& [place, label, health] : all) {
    print_line(printable(label) + ": " + tinted(tint_of(health.status), health_name(health.status)));
    for (const Finding& finding : health.findings) print_line("  " + printable(finding.message));
  }
}

void write_report(const std::vector<Checked>& all, bool sound) {
  JsonPrinter json;
  json.begin_object();
  json.member("sound", sound);
  json.key("checked");
  json.begin_array();
  for (const auto& [place, label, health] : all) {
    json.begin_object();
    write_place(json, place);
    json.member("health", health_name(health.status));
    json.key("findings");
    json.begin_array();
    for (const Finding& finding : health.findings) json.text(finding.message);
    json.end();
    json.end();
  }
  json.end();
  json.end();
}

Exit verify(const Arguments& arguments) {
  const Operand operand{arguments.text("PATH"), arguments};
  const Found found = find_all(operand);
  std::vector<Checked> all;
  for (const std::shared_ptr<Dump>& dump : found.dumps) {
    if (operand.game.empty() && operand.slot.empty())
      all.push_back({{.path = dump->path, .dump = dump}, dump->label(), health_of(*dump)});
  }
  for (const Place& place : found.places) {
    if (!place.set_aside || place.dump)
      all.push_back({place, place.label(), health_of(place, arguments.has("--deep"))});
  }
  if (all.empty()) throw Failure{operand.path.string() + " holds no save"};
  bool sound = true;
  for (const Checked& checked : all) sound = sound && checked.health.status == Status::loaded;
  arguments.has("--json") ? write_report(all, sound) : print_report(all);
  return sound ? Exit::ok : Exit::failed;
}

const Registered<Command> command{{
    .name = "verify",
    .summary = "Check every checksum; exit with 1 and say where if something is damaged",
    .examples = {"memcard verify main.sav", "memcard verify dump.bin --json"},
    .parameters = with_pickers({{"PATH", "A save file, a folder or a flash dump"},
                                {"--deep", "Also walk a save file's values by their schema", Takes::flag},
                                json_flag}),
    .run = verify,
}};

}  // namespace
}  // namespace memcard::cli
