#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <istream>
#include <ostream>
#include <span>
#include <streambuf>

#include "support/workloads.hpp"

namespace bench {

void serialize(auto& archive, Score& s) { archive(s.name, s.score); }
void serialize(auto& archive, S1& s) {
  archive(s.volume, s.music, s.level, s.coins, s.sensitivity, s.initials, s.seed, s.best.entries);
}
void serialize(auto& archive, Member& m) { archive(m.name, m.stats); }
void serialize(auto& archive, Item& i) { archive(i.id, i.count, i.quality); }
void serialize(auto& archive, Quest& q) { archive(q.id, q.stage, q.note); }
void serialize(auto& archive, S2& s) { archive(s.party, s.items, s.flags, s.quests); }
void serialize(auto& archive, Entity& e) {
  archive(e.id, e.x, e.y, e.z, e.vx, e.vy, e.vz, e.health, e.kind, e.name, e.inventory);
}
void serialize(auto& archive, S3& s) { archive(s.entities, s.tiles); }

/// Reused streams over reused memory, which is the quickest way to use cereal.
class CerealPeer : std::streambuf {
 public:
  explicit CerealPeer(std::size_t capacity) : bytes_(capacity) {}

  void encode(const auto& save) {
    setp(bytes_.data(), bytes_.data() + bytes_.size());
    cereal::BinaryOutputArchive{out_}(save);
  }
  void decode(auto& save) {
    setg(bytes_.data(), bytes_.data(), pptr());
    cereal::BinaryInputArchive{in_}(save);
  }

 private:
  std::vector<char> bytes_;
  std::ostream out_{this};
  std::istream in_{this};
};

}  // namespace bench
