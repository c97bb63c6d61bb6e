#include "support/protobuf_peer.hpp"

#include <algorithm>

namespace bench {

using std::uint16_t;
using std::uint8_t;

void to_message(const S1& save, pb::S1& message) {
  message.set_volume(save.volume);
  message.set_music(save.music);
  message.set_level(save.level);
  message.set_coins(save.coins);
  message.set_sensitivity(save.sensitivity);
  message.set_initials(save.initials);
  message.set_seed(save.seed);
  for (const Score& row : save.best) {
    pb::Score& out = *message.add_best();
    out.set_name(row.name);
    out.set_score(row.score);
  }
}

void from_message(const pb::S1& message, S1& save) {
  save = {uint8_t(message.volume()),
          uint8_t(message.music()),
          uint16_t(message.level()),
          message.coins(),
          message.sensitivity(),
          "",
          message.seed(),
          {}};
  message.initials().copy(save.initials, 3);
  for (int row = 0; row < std::min(message.best_size(), 5); ++row) {
    message.best(row).name().copy(save.best[row].name, 3);
    save.best[row].score = message.best(row).score();
  }
}

void to_message(const S2& save, pb::S2& message) {
  for (const Member& member : save.party) {
    pb::Member& out = *message.add_party();
    out.set_name(member.name);
    out.mutable_stats()->Add(std::begin(member.stats), std::end(member.stats));
  }
  for (const Item& item : save.items) {
    pb::Item& out = *message.add_items();
    out.set_id(item.id);
    out.set_count(item.count);
    out.set_quality(item.quality);
  }
  message.set_flags(save.flags, sizeof save.flags);
  for (const Quest& quest : save.quests) {
    pb::Quest& out = *message.add_quests();
    out.set_id(quest.id);
    out.set_stage(quest.stage);
    out.set_note(quest.note);
  }
}

void from_message(const pb::S2& message, S2& save) {
  save.party.reserve(message.party_size());
  for (const pb::Member& member : message.party()) {
    save.party.push_back({member.name(), {}});
    std::copy_n(member.stats().begin(), std::min(member.stats_size(), 12), save.party.back().stats);
  }
  save.items.reserve(message.items_size());
  for (const pb::Item& item : message.items())
    save.items.push_back({uint16_t(item.id()), uint16_t(item.count()), uint8_t(item.quality())});
  message.flags().copy(reinterpret_cast<char*>(save.flags), sizeof save.flags);
  save.quests.reserve(message.quests_size());
  for (const pb::Quest& quest : message.quests())
    save.quests.push_back({uint16_t(quest.id()), uint8_t(quest.stage()), quest.note()});
}

void to_message(const S3& save, pb::S3& message) {
  for (const Entity& entity : save.entities) {
    pb::Entity& out = *message.add_entities();
    out.set_id(entity.id);
    out.set_x(entity.x);
    out.set_y(entity.y);
    out.set_z(entity.z);
    out.set_vx(entity.vx);
    out.set_vy(entity.vy);
    out.set_vz(entity.vz);
    out.set_health(entity.health);
    out.set_kind(entity.kind);
    out.set_name(entity.name);
    out.mutable_inventory()->Add(entity.inventory.begin(), entity.inventory.end());
  }
  message.mutable_tiles()->Add(save.tiles.begin(), save.tiles.end());
}

void from_message(const pb::S3& message, S3& save) {
  save.entities.reserve(message.entities_size());
  for (const pb::Entity& e : message.entities()) {
    save.entities.push_back({e.id(),
                             e.x(),
                             e.y(),
                             e.z(),
                             e.vx(),
                             e.vy(),
                             e.vz(),
                             uint16_t(e.health()),
                             uint8_t(e.kind()),
                             e.name(),
                             {e.inventory().begin(), e.inventory().end()}});
  }
  save.tiles.assign(message.tiles().begin(), message.tiles().end());
}

}  // namespace bench
