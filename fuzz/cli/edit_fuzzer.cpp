#include <bitset>
#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <variant>
#include <vector>

#include "cli/changes.hpp"
#include "cli/command.hpp"
#include "cli/path.hpp"
#include "memcard/codec.hpp"
#include "memcard/scores.hpp"
#include "round_trip.hpp"

namespace {

enum class Mood : std::int8_t { calm = -1, wild };

struct Row {
  char name[4];
  int score;
};

struct Sample {
  std::uint8_t a = 1;
  float f = 0;
  std::string s;
  Mood e = Mood::calm;
  std::vector<Row> v{{"AB", 2}};
  std::map<std::string, std::optional<std::int64_t>> m;
  std::map<std::pair<int, char>, bool> p;
  std::set<Mood> k;
  std::variant<int, Row> w;
  std::bitset<3> b;
  std::chrono::system_clock::time_point t;
  memcard::HighScores<Row, 2> h;
};

}  // namespace

/// The input is JSON to import, or lines of `path=value`. Whatever is accepted, the game must be able to
/// read.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace memcard;
  using namespace memcard::cli;
  HeapBuffer record;
  if (!encode(Sample{}, record)) std::abort();
  const Document before{record};
  std::string_view text{reinterpret_cast<const char*>(data), size};
  HeapBuffer edited;
  try {
    const bool imports = text.starts_with('{');
    Json values = imports ? parse_json(text) : values_of(before);
    while (!imports && !text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      assign(values, line, true);
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    edited = with_values(before, values, imports ? Fit::whole : Fit::edited);
  } catch (const Failure&) {
    return 0;
  }
  Sample loaded;
  if (decode(edited, loaded).status == Status::damaged) std::abort();
  bool differ = false;
  compare_values(values_of(before), values_of(Document{edited}), "", [&](auto&&...) { differ = true; });
  if (differ != (checked_json(before) != checked_json(Document{edited}))) std::abort();
  return 0;
}
