#include <fmt/core.h>

#include <algorithm>

#include "cli/bytes.hpp"
#include "cli/json_printer.hpp"
#include "cli/record.hpp"
#include "cli/report.hpp"
#include "cli/sections.hpp"
#include "memcard/compatibility.hpp"

namespace memcard::cli {
namespace {

using Sort = SchemaChange::Sort;

enum class Verdict : std::uint8_t { loads, warning, lost, needs_upgrade, refused };

struct Note {
  Verdict verdict;
  std::string_view change;
  std::string path;
  std::string message;
};

std::string_view name_of(Verdict verdict) {
  constexpr std::string_view names[] = {"loads", "warning", "lost", "needs upgrade", "refused"};
  return names[static_cast<std::size_t>(verdict)];
}

/// The loader's own words, with the line to write.
std::string refusal(Cause cause, std::string_view path) {
  Result result;
  result.set(Status::incompatible, cause);
  result.detail.append(path);
  return explain(result);
}

Note note_of(const SchemaChange& change, bool version_rose) {
  const std::string path{change.path.empty() ? "." : change.path};
  switch (change.sort) {
    case Sort::added: return {Verdict::loads, "added", path, "new; a new field gets its default"};
    case Sort::renamed: return {Verdict::loads, "renamed", path, fmt::format("renamed to {}", change.note)};
    case Sort::converted: return {Verdict::loads, "converted", path, std::string{change.note}};
    case Sort::dropped:
      return {Verdict::lost, "dropped", path, "the game names it as removed, so a load drops it"};
    case Sort::renumbered:
      return {Verdict::warning, "renumbered", path,
              "renumbered: saves follow its name, but plain arrays and numbers that stand for it do not"};
    case Sort::may_refuse:
    case Sort::refuses: break;
  }
  const bool always = change.sort == Sort::refuses && change.in_every_save;
  const std::string_view which = always ? "every old save" : "some old saves";
  const std::string types = change.note.empty() ? "" : fmt::format("{}; ", change.note);
  const std::string_view sort = change.sort == Sort::refuses ? "refuses" : "may_refuse";
  if (version_rose) {
    return {Verdict::needs_upgrade, sort, path,
            fmt::format("{}unless an upgrade function reads it, {} will be {}", types, which,
                        refusal(change.cause, path))};
  }
  return {Verdict::refused, sort, path,
          fmt::format("{}{} will be {}", types, which, refusal(change.cause, path))};
}

void compare(const Document& old, const Document& now, const std::string& prefix, std::vector<Note>& notes) {
  const std::string versions = fmt::format("version {} to {}", old.version(), now.version());
  if (old.version() > now.version()) {
    notes.push_back(
        {Verdict::refused, "version", prefix + "(version)",
         fmt::format("{}; every old save will be {}", versions, refusal(Cause::newer_version, ""))});
  } else if (old.version() < now.version()) {
    notes.push_back(
        {Verdict::warning, "version", prefix + "(version)",
         versions + "; a save does not show the game's upgrade functions, so they are not checked"});
  }
  const Cause fault = compare_schemas(old.schema(), now.schema(), [&](const SchemaChange& change) {
    notes.push_back(note_of(change, old.version() < now.version()));
    notes.back().path.insert(0, prefix);
  });
  if (fault != Cause::none) throw Failure{"cannot compare the schemas: " + refusal(fault, "")};
}

std::vector<Note> compare_records(const Document& old, const Document& now) {
  std::vector<Note> notes;
  compare(old, now, "", notes);
  std::map<std::string_view, Bytes> new_parts;
  for (const PartRecord& part : parts_of(now)) new_parts.emplace(part.name, part.record);
  for (const PartRecord& part : parts_of(old)) {
    const std::string name = fmt::format("(part {})", part.name);
    if (const auto match = new_parts.find(part.name); match != new_parts.end()) {
      compare(Document{part.record}, Document{match->second}, name + ".", notes);
    } else {
      notes.push_back(
          {Verdict::loads, "unclaimed", name, "not in the new save; it is carried through unchanged"});
    }
  }
  if (old.summary().size != 0 && now.summary().size != 0)
    compare(Document{section(old, old.summary())}, Document{section(now, now.summary())}, "(summary).",
            notes);
  return notes;
}

Record typed_record(const Arguments& arguments, std::string_view parameter) {
  const Place place = find_one(arguments, parameter);
  Record record = read(place);
  if (record.is_plain() || (place.format != nullptr && as_text(record.bytes) != record.content))
    throw Failure{place.label() + " has no schema to compare"};
  check_record(Document{record.bytes});
  return record;
}

void write_report(const std::vector<Note>& notes, bool passes) {
  JsonPrinter json;
  json.begin_object();
  json.member("passes", passes);
  json.key("changes");
  json.begin_array();
  for (const Note& note : notes) {
    json.begin_object();
    json.member("path", note.path);
    json.member("change", note.change);
    json.member("verdict", name_of(note.verdict));
    json.member("message", note.message);
    json.end();
  }
  json.end();
  json.end();
}

void print_report(const std::vector<Note>& notes, Verdict worst, bool trusting) {
  for (const Note& note : notes) {
    const Tint trouble = note.verdict >= Verdict::needs_upgrade ? Tint::bad : Tint::warning;
    print_line(tinted(note.verdict == Verdict::loads ? Tint::good : trouble,
                      fmt::format("{:<14}", name_of(note.verdict))) +
               printable(note.path + ": " + note.message));
  }
  if (worst == Verdict::refused) return print_line("An old save could be refused.");
  if (worst != Verdict::needs_upgrade)
    return print_line(notes.empty() ? "The schemas are the same: old saves load." : "Old saves load.");
  print_line(trusting
                 ? "Old saves load if the upgrade functions do their part."
                 : "An old save could be refused. If upgrade functions cover these, pass --trust-upgrades.");
}

Exit check(const Arguments& arguments) {
  const Record old = typed_record(arguments, "OLD");
  const Record now = typed_record(arguments, "NEW");
  const std::vector<Note> notes = compare_records(Document{old.bytes}, Document{now.bytes});
  const Verdict worst = notes.empty() ? Verdict::loads : std::ranges::max(notes, {}, &Note::verdict).verdict;
  const bool trusting = arguments.has("--trust-upgrades");
  const bool passes = worst < (trusting ? Verdict::refused : Verdict::needs_upgrade);
  arguments.has("--json") ? write_report(notes, passes) : print_report(notes, worst, trusting);
  return passes ? Exit::ok : Exit::failed;
}

const Registered<Command> command{{
    .name = "check",
    .summary = "Tell whether a new build loads an old build's saves; exit with 1 if one could be refused",
    .examples = {"memcard check saves/release-1.2.sav build/today.sav"},
    .parameters = with_pickers({
        {"OLD", "A save that the old build wrote"},
        {"NEW", "A save that the new build wrote"},
        {"--trust-upgrades", "Pass changes that come with a higher version", Takes::flag},
        json_flag,
    }),
    .run = check,
}};

}  // namespace
}  // namespace memcard::cli
