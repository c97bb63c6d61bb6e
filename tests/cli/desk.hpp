#pragma once

#include <algorithm>
#include <map>

#include "cli/json_printer.hpp"
#include "cli/support/program.hpp"
#include "memcard/codec.hpp"
#include "memcard/folder_card.hpp"
#include "memcard/record.hpp"
#include "memcard/scores.hpp"
#include "support/common.hpp"

namespace memcard::testing {

enum class Difficulty : std::uint8_t { easy, normal, hard };

struct Entry {
  char name[4] = "---";
  std::int32_t score = 0;
};

struct Hero {
  std::string name;
  std::uint8_t hp = 0;
};

struct Game {
  std::uint16_t gold = 120;
  Difficulty difficulty = Difficulty::normal;
  char initials[4] = "AAA";
  std::vector<Hero> party{{"Ann", 10}, {"Bo", 12}};
  HighScores<Entry, 3> best{{"ZED", 900}};
};

inline constexpr const char* main_file = "rpg/saves/main.sav";

/// A folder of games, in which the command runs.
class Desk : public ::testing::Test {
 protected:
  Ran run(std::vector<std::string> arguments, RunOptions options = {}) const {
    options.folder = folder.path.string();
    return run_memcard(std::move(arguments), std::move(options));
  }

  /// Its standard output, and a failure unless it succeeds in silence.
  std::string ok(std::vector<std::string> arguments, std::string input = {}) const {
    const Ran ran = run(std::move(arguments), {.input = std::move(input)});
    EXPECT_TRUE(ran.exit == 0 && ran.err.empty()) << ran;
    return ran.out;
  }

  /// What it printed, parsed and put on one line.
  std::string json(std::vector<std::string> arguments) const {
    arguments.emplace_back("--json");
    return cli::to_line(cli::parse_json(run(std::move(arguments)).out));
  }

  /// It exits with `code`, says `text` on standard error, and changes nothing on disk.
  ::testing::AssertionResult refuses(std::vector<std::string> arguments, int code, std::string_view text,
                                     std::string input = {}) const {
    const auto before = disk();
    const Ran ran = run(std::move(arguments), {.input = std::move(input)});
    if (ran.exit != code || !ran.complained(text) || !ran.out.empty())
      return ::testing::AssertionFailure() << ran;
    return disk() == before ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << "it wrote";
  }

  [[nodiscard]] std::map<std::string, ByteVector> disk() const {
    std::map<std::string, ByteVector> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder.path})
      files[entry.path().string()] = entry.is_regular_file() ? read_file(entry.path()) : ByteVector{};
    return files;
  }

  [[nodiscard]] std::filesystem::path at(std::string_view name) const { return folder.path / name; }

  template <class T>
  static ByteVector record_of(const T& value, std::uint32_t version = 1) {
    HeapBuffer record;
    EXPECT_TRUE(encode(value, record, version));
    return copy_of(record);
  }

  /// Stores a record as a slot of the game `rpg`, and gives its file.
  std::string put(Bytes record, const std::string& slot = "main") {
    Ticket ticket;
    HeapBuffer scratch;
    Fetched present;
    Result result;
    card.fetch({"rpg", slot}, ticket, scratch, present, result);
    card.commit({"rpg", slot}, ticket, {.record = record, .sections = sections_of(Document{record})}, result);
    EXPECT_TRUE(gave(result, Status::stored));
    return "rpg/saves/" + slot + ".sav";
  }

  ByteVector get(const std::string& slot = "main") {
    HeapBuffer record;
    EXPECT_TRUE(gave(card.read({"rpg", slot}, record), Status::loaded));
    return copy_of(record);
  }

  template <class T = Game>
  T load(const std::string& slot = "main") {
    T value;
    EXPECT_TRUE(gave(decode(get(slot), value), Status::loaded));
    return value;
  }

  /// Spoils a byte of the first place where a file holds `text`.
  void spoil(std::string_view name, std::string_view text, std::byte flips = std::byte{0x55}) const {
    ByteVector bytes = read_file(at(name));
    const auto found = std::ranges::search(bytes, bytes_of(text));
    ASSERT_FALSE(found.empty());
    found[0] ^= flips;
    write_file(at(name), bytes);
  }

  TemporaryFolder folder;
  FolderCard card{folder.path};
};

inline ::testing::AssertionResult has(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "no " << part << " in\n" << text;
}

}  // namespace memcard::testing
