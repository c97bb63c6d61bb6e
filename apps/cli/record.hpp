#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/place.hpp"
#include "memcard/document.hpp"

/// Reading and writing the one save at a place.
namespace memcard::cli {

struct Record {
  [[nodiscard]] bool is_plain() const { return Document{bytes}.fault() == Cause::not_typed; }

  HeapBuffer bytes;
  /// A load's status. For another format it is `loaded` or, when nothing could be read, `damaged`.
  Status status = Status::loaded;
  std::vector<Finding> findings{};
  /// The file, when it is in another format.
  std::string content{};
};

/// What the game's load would get.
[[nodiscard]] Record try_read(const Place& place);
/// The same, but it throws `Failure` when there is nothing to show, and warns of damage or a fork.
[[nodiscard]] Record read(const Place& place);

/// Commits `after` unless the save has changed since `before` was read, and says what it did.
/// A file in another format is first copied to a `.bak` file beside it.
std::string replace(const Place& place, const Record& before, Bytes after);

/// Commits a record whatever the place holds, and keeps that aside.
void overwrite(const Place& place, Bytes record);

/// One row of a save's history.
struct State {
  /// On flash only its size and status are known.
  Copy copy;
  /// `current`, `kept` or a `Copy::Sort`.
  std::string_view sort;
  /// On flash.
  std::string slot{};
};

[[nodiscard]] std::vector<State> history_of(const Place& place);
/// Throws `Failure` when there is no such row.
[[nodiscard]] const State& state_at(const std::vector<State>& history, std::uint64_t number);
[[nodiscard]] Result read_state(const Place& place, const State& state, Buffer& out);

/// The save at the parameter or, when `option` is given, that row of its history.
[[nodiscard]] Record read_or_recall(const Place& place, const Arguments& arguments, std::string_view option);

}  // namespace memcard::cli
