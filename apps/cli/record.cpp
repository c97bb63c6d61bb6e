#include "cli/record.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/bytes.hpp"
#include "cli/terminal.hpp"
#include "memcard/record.hpp"

namespace memcard::cli {
namespace {

namespace fs = std::filesystem;

std::string replace_file(const Place& place, const Record& before, Bytes after) {
  const std::string content = place.format->from_record(after, before.content);
  if (content == before.content) return "nothing changed";
  if (read_file(place.path) != before.content)
    throw Failure{place.label() + " was changed by something else meanwhile; try again"};
  fs::path backup = fs::path{place.path} += ".bak";
  for (int number = 2; fs::exists(fs::symlink_status(backup)); ++number)
    backup = fs::path{place.path} += fmt::format(".{}.bak", number);
  write_file(backup, before.content);
  write_file(place.path, content);
  return fmt::format("stored; the file as it was is {}", backup.string());
}

/// `expected` is the record that the commit builds on; without it, the commit overwrites.
void commit(const Place& place, Bytes record, const Bytes* expected) {
  const std::shared_ptr<Card> card = place.card(Access::write);
  Ticket ticket;
  HeapBuffer scratch;
  Fetched present;
  Result result;
  card->fetch(place.key(), ticket, scratch, present, result);
  if (expected != nullptr && (!result || as_text(present.bytes) != as_text(*expected)))
    throw Failure{place.label() + " was changed by something else meanwhile; try again"};
  const bool overwrites = expected == nullptr && result.status != Status::empty;
  result = {};
  card->commit(place.key(), ticket,
               {.record = record,
                .sections = sections_of(Document{record}),
                .overwrite = overwrites,
                .keep_original = overwrites},
               result);
  require(result, place.label());
}

}  // namespace

Record try_read(const Place& place) {
  Record record;
  if (place.format != nullptr) {
    record.content = read_file(place.path);
    place.format->to_record(record.content, record.bytes, record.findings);
    if (record.bytes.size() == 0) record.status = Status::damaged;
  } else {
    const Result result = place.card(Access::read)->read(place.key(), record.bytes);
    record.status = result.status;
    if (result.status != Status::loaded) record.findings.push_back({result.status, explain(result)});
  }
  return record;
}

Record read(const Place& place) {
  Record record = try_read(place);
  if (record.status == Status::empty)
    throw Failure{place.label() + ": the save was removed; memcard history shows what can be restored"};
  const auto subject = [&](const Finding& finding) {
    const bool is_named = finding.message.find(place.path.filename().string()) != std::string::npos;
    return is_named && place.is_save_file() ? finding.message : place.label() + ": " + finding.message;
  };
  const bool failed = record.status > Status::pending;
  for (const Finding& finding : record.findings) {
    if (failed && &finding == &record.findings.back()) throw Failure{subject(finding)};
    if (finding.status != Status::loaded) warn(subject(finding));
  }
  if (failed) throw Failure{place.label() + " holds nothing that can be read"};
  if (record.status == Status::recovered) warn("going on with the newest state that is sound");
  return record;
}

std::string replace(const Place& place, const Record& before, Bytes after) {
  if (place.format != nullptr) return replace_file(place, before, after);
  const Bytes expected = before.bytes;
  if (before.status == Status::loaded && as_text(after) == as_text(expected)) return "nothing changed";
  commit(place, after, &expected);
  return "stored";
}

void overwrite(const Place& place, Bytes record) { commit(place, record, nullptr); }

std::vector<State> history_of(const Place& place) {
  if (place.format != nullptr) {
    throw Failure{fmt::format("{} is a {}, which keeps no history; an edit leaves a .bak file beside it",
                              place.label(), place.format->name)};
  }
  std::vector<State> states;
  if (place.is_save_file()) {
    const std::unique_ptr<FolderCard> card = place.folder(Access::read);
    for (const Copy& copy : card->history(place.key()))
      states.push_back(
          {copy, states.empty() && copy.sort == Copy::Sort::commit ? "current" : name(copy.sort)});
    return states;
  }
  for (const std::string& slot : {place.slot, place.slot + FlashCard::kept_suffix}) {
    const auto add = [&](const RecordInfo& info) {
      if (info.key.slot != slot) return;
      const Copy copy{.file = place.path.string(), .status = info.status, .size = info.size};
      states.push_back({copy, slot == place.slot ? "current" : "kept", slot});
    };
    static_cast<void>(place.dump->card().list(add, place.game));
  }
  return states;
}

const State& state_at(const std::vector<State>& history, std::uint64_t number) {
  if (number < history.size()) return history[static_cast<std::size_t>(number)];
  throw Failure{
      fmt::format("there is no copy {}: memcard history lists {}, counted from 0", number, history.size()),
      Exit::misuse};
}

Result read_state(const Place& place, const State& state, Buffer& out) {
  if (place.dump) return place.dump->card().read({place.game, state.slot}, out);
  return place.folder(Access::read)->read(state.copy, out);
}

Record read_or_recall(const Place& place, const Arguments& arguments, std::string_view option) {
  if (!arguments.has(option)) return read(place);
  Record record;
  require(read_state(place, state_at(history_of(place), arguments.number(option)), record.bytes));
  return record;
}

}  // namespace memcard::cli
