#pragma once

#include <cstring>
#include <vector>

#include "support/workloads.hpp"

/// The floor: hand-written code with no schema and no bounds checks, whose buffer is known to be big enough.
namespace bench::floor {

template <class T>
void put(char*& at, const T* values, std::size_t count = 1) {
  std::memcpy(at, values, count * sizeof(T));
  at += count * sizeof(T);
}

template <class T>
void get(const char*& at, T* values, std::size_t count = 1) {
  std::memcpy(static_cast<void*>(values), at, count * sizeof(T));
  at += count * sizeof(T);
}

inline void put_size(char*& at, std::size_t size) {
  const auto count = static_cast<std::uint32_t>(size);
  put(at, &count);
}

inline std::size_t get_size(const char*& at) {
  std::uint32_t count = 0;
  get(at, &count);
  return count;
}

void put_row(char*& at, const auto& row) {
  put_size(at, row.size());
  if (!row.empty()) put(at, row.data(), row.size());
}

inline void get_row(const char*& at, std::string& text) {
  const std::size_t size = get_size(at);
  text.assign(at, size);
  at += size;
}

inline void get_row(const char*& at, std::vector<std::uint16_t>& row) {
  row.resize(get_size(at));
  if (!row.empty()) get(at, row.data(), row.size());
}

constexpr std::size_t entity_numbers = 31;

inline char* encode(const S1& save, char* at) {
  put(at, &save);
  return at;
}

inline void decode(const char* at, S1& save) { get(at, &save); }

inline char* encode(const S2& save, char* at) {
  put_size(at, save.party.size());
  for (const Member& member : save.party) {
    put_row(at, member.name);
    put(at, &member.stats);
  }
  put_size(at, save.items.size());
  for (const Item& item : save.items) put(at, reinterpret_cast<const char*>(&item), 5);
  put(at, &save.flags);
  put_size(at, save.quests.size());
  for (const Quest& quest : save.quests) {
    put(at, &quest.id);
    put(at, &quest.stage);
    put_row(at, quest.note);
  }
  return at;
}

inline void decode(const char* at, S2& save) {
  save.party.resize(get_size(at));
  for (Member& member : save.party) {
    get_row(at, member.name);
    get(at, &member.stats);
  }
  save.items.resize(get_size(at));
  for (Item& item : save.items) get(at, reinterpret_cast<char*>(&item), 5);
  get(at, &save.flags);
  save.quests.resize(get_size(at));
  for (Quest& quest : save.quests) {
    get(at, &quest.id);
    get(at, &quest.stage);
    get_row(at, quest.note);
  }
}

inline char* encode(const S3& save, char* at) {
  put_size(at, save.entities.size());
  for (const Entity& entity : save.entities) {
    put(at, reinterpret_cast<const char*>(&entity), entity_numbers);
    put_row(at, entity.name);
    put_row(at, entity.inventory);
  }
  put_row(at, save.tiles);
  return at;
}

inline void decode(const char* at, S3& save) {
  save.entities.resize(get_size(at));
  for (Entity& entity : save.entities) {
    get(at, reinterpret_cast<char*>(&entity), entity_numbers);
    get_row(at, entity.name);
    get_row(at, entity.inventory);
  }
  get_row(at, save.tiles);
}

}  // namespace bench::floor
