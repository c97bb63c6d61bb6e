#pragma once

#include <algorithm>
#include <vector>

#include "saves_generated.h"
#include "support/workloads.hpp"

namespace bench::flat {

using Builder = flatbuffers::FlatBufferBuilder;

template <class Rows, class Make>
auto tables(Builder& out, const Rows& rows, Make make) {
  static std::vector<decltype(make(*rows.begin()))> offsets;
  offsets.clear();
  for (const auto& row : rows) offsets.push_back(make(row));
  return out.CreateVector(offsets);
}

inline auto build(Builder& out, const S1& save) {
  const auto best = tables(out, save.best,
                           [&](const Score& row) { return fb::CreateScoreDirect(out, row.name, row.score); });
  return fb::CreateS1(out, save.volume, save.music, save.level, save.coins, save.sensitivity,
                      out.CreateString(save.initials, 3), save.seed, best);
}

inline void read(const fb::S1& in, S1& save) {
  save = {in.volume(), in.music(), in.level(), in.coins(), in.sensitivity(), "", in.seed(), {}};
  in.initials()->string_view().copy(save.initials, 3);
  for (unsigned row = 0; row < std::min(in.best()->size(), 5U); ++row) {
    in.best()->Get(row)->name()->string_view().copy(save.best[row].name, 3);
    save.best[row].score = in.best()->Get(row)->score();
  }
}

inline auto build(Builder& out, const S2& save) {
  const auto party = tables(out, save.party, [&](const Member& m) {
    return fb::CreateMember(out, out.CreateString(m.name), out.CreateVector(m.stats, 12));
  });
  const auto items =
      tables(out, save.items, [&](const Item& i) { return fb::CreateItem(out, i.id, i.count, i.quality); });
  const auto quests = tables(out, save.quests, [&](const Quest& q) {
    return fb::CreateQuest(out, q.id, q.stage, out.CreateString(q.note));
  });
  return fb::CreateS2(out, party, items, out.CreateVector(save.flags, 256), quests);
}

inline void read(const fb::S2& in, S2& save) {
  save.party.reserve(in.party()->size());
  for (const fb::Member* member : *in.party()) {
    save.party.push_back({member->name()->str(), {}});
    std::copy_n(member->stats()->data(), std::min(member->stats()->size(), 12U), save.party.back().stats);
  }
  save.items.reserve(in.items()->size());
  for (const fb::Item* item : *in.items()) save.items.push_back({item->id(), item->count(), item->quality()});
  std::copy_n(in.flags()->data(), std::min(in.flags()->size(), 256U), save.flags);
  save.quests.reserve(in.quests()->size());
  for (const fb::Quest* quest : *in.quests())
    save.quests.push_back({quest->id(), quest->stage(), quest->note()->str()});
}

inline auto build(Builder& out, const S3& save) {
  const auto entities = tables(out, save.entities, [&](const Entity& e) {
    return fb::CreateEntity(out, e.id, e.x, e.y, e.z, e.vx, e.vy, e.vz, e.health, e.kind,
                            out.CreateString(e.name), out.CreateVector(e.inventory));
  });
  return fb::CreateS3(out, entities, out.CreateVector(save.tiles));
}

inline void read(const fb::S3& in, S3& save) {
  const auto row = [](const flatbuffers::Vector<std::uint16_t>& numbers) {
    return std::vector<std::uint16_t>{numbers.data(), numbers.data() + numbers.size()};
  };
  save.entities.reserve(in.entities()->size());
  for (const fb::Entity* e : *in.entities()) {
    save.entities.push_back({e->id(), e->x(), e->y(), e->z(), e->vx(), e->vy(), e->vz(), e->health(),
                             e->kind(), e->name()->str(), row(*e->inventory())});
  }
  save.tiles = row(*in.tiles());
}

}  // namespace bench::flat
