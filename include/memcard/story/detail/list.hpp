#pragma once

#include <cstddef>
#include <cstdint>

#include "memcard/detail/codec/sequences.hpp"

namespace memcard::story::detail {

/// The first `count` of `items` are in use, and only those are stored. So a save's size follows the
/// playthrough and not the capacity, and it loads into any capacity that holds it.
template <class Item, std::uint32_t Room>
struct List {
  std::uint32_t count = 0;
  Item items[Room == 0 ? 1 : Room]{};
};

}  // namespace memcard::story::detail

namespace memcard::detail {

template <class Item, std::uint32_t Room>
struct Codec<story::detail::List<Item, Room>> : GrowingCodec<Item, Kind::list> {
  using List = story::detail::List<Item, Room>;
  static constexpr std::size_t max_size = capped(5 + std::uint64_t{Codec<Item>::max_size} * Room);

  static std::byte* write(std::byte* at, const List& list, Writer& out, unsigned depth) {
    const std::uint32_t count = list.count < Room ? list.count : Room;
    std::byte* const items = out.put_length(at, count, Codec<Item>::min_size);
    return items == nullptr ? at : write_row(items, list.items, count, out, depth);
  }

  static const std::byte* read(const std::byte* at, List& list, Reader& in, unsigned depth) {
    const std::size_t count = in.take_length(at, Codec<Item>::min_size);
    if (count > Room) in.fail();
    list.count = count > Room ? 0 : static_cast<std::uint32_t>(count);
    return read_row(at, list.items, list.count, in, depth);
  }

  static constexpr Access access() { return {migrate, sizeof(List), nullptr, accesses_to<Item>}; }

 private:
  static void migrate(Migration& migration, const Move& move) {
    List& list = *static_cast<List*>(move.object);
    list.count = 0;
    migrate_each(migration, move, [&](FunctionRef<void(void*)> fill) {
      Item item{};
      fill(&item);
      if (list.count == Room) return false;
      list.items[list.count++] = item;
      return true;
    });
  }
};

}  // namespace memcard::detail
