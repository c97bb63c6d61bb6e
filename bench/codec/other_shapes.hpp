#pragma once

#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/unordered_map.hpp>
#include <cereal/types/variant.hpp>

#include "support/workloads.hpp"

namespace bench {

/// The three saves after a patch that reorders, adds and widens fields in every struct.
namespace patched {

struct Score {
  std::uint64_t score;
  char name[4];
};

struct S1 {
  std::uint8_t music, volume;
  bool subtitles;
  std::uint32_t level, coins;
  float sensitivity;
  char initials[4];
  std::uint64_t seed;
  memcard::HighScores<Score, 8> best;
};

struct Member {
  std::int32_t stats[14];
  std::string name;
};

struct Item {
  std::uint16_t id;
  std::uint8_t quality;
  std::uint32_t count;
};

struct Quest {
  std::uint16_t id;
  std::uint8_t stage;
  bool tracked;
  std::string note;
};

struct S2 {
  std::vector<Item> items;
  std::vector<Member> party;
  std::uint8_t flags[300];
  std::vector<Quest> quests;
};

struct Entity {
  std::uint32_t id;
  std::uint8_t kind, team;
  float x, y, z, vx, vy, vz;
  std::uint32_t health;
  std::string name;
  std::vector<std::uint16_t> inventory;
};

struct S3 {
  std::vector<std::uint16_t> tiles;
  std::vector<Entity> entities;
};

}  // namespace patched

enum class Crop : std::uint8_t { wheat, barley, turnip, pumpkin };

struct Plot {
  Crop crop;
  std::optional<float> water;
  std::variant<std::int32_t, std::string> owner;
};

/// About 150 KB of maps, enums, optionals and variants.
struct Farm {
  std::map<std::string, std::int64_t> counters;
  std::unordered_map<std::uint32_t, Plot> plots;
  std::vector<std::vector<Crop>> fields;
};

void serialize(auto& archive, Plot& p) { archive(p.crop, p.water, p.owner); }
void serialize(auto& archive, Farm& f) { archive(f.counters, f.plots, f.fields); }

inline Farm make_farm() {
  Random random;
  Farm farm{{}, {}, std::vector(256, std::vector<Crop>(256))};
  for (int i = 0; i < 1000; ++i) farm.counters[random.text(6, 24)] = random();
  for (int i = 0; i < 4000; ++i) {
    Plot& plot = farm.plots[random()];
    if (random() % 2 == 0) plot.water = random.real();
    if (random() % 4 == 0) plot.owner = random.text(4, 10);
  }
  for (auto& row : farm.fields) {
    for (Crop& crop : row) crop = static_cast<Crop>(random() % 4);
  }
  return farm;
}

}  // namespace bench
