#pragma once

#include "memcard/codec.hpp"
#include "support/common.hpp"

namespace memcard::testing {

template <class T>
ByteVector encoded(const T& value, std::uint32_t version = 1) {
  HeapBuffer buffer;
  EXPECT_TRUE(gave(encode(value, buffer, version), Status::stored));
  return copy_of(buffer);
}

/// The bytes after the schema.
template <class T>
ByteVector values_of(const T& value) {
  const ByteVector record = encoded(value);
  return copy_of(Bytes{record}.subspan(Document{record}.values().at));
}

template <class New>
struct Loaded : Result {
  New data{};
};

template <class New, class Old>
Loaded<New> load_as(const Old& old, std::uint32_t old_version = 1, std::uint32_t new_version = 1) {
  Loaded<New> loaded;
  static_cast<Result&>(loaded) = decode(encoded(old, old_version), loaded.data, new_version);
  return loaded;
}

/// Through the straight-line decoder, and through the table-driven reader, which a new version forces.
template <class T>
void expect_round_trip(const T& value) {
  const auto straight = load_as<T>(value);
  const auto by_table = load_as<T>(value, 1, 2);
  EXPECT_TRUE(gave(straight, Status::loaded));
  EXPECT_TRUE(gave(by_table, Status::migrated));
  EXPECT_EQ(encoded(straight.data), encoded(value));
  EXPECT_EQ(encoded(by_table.data), encoded(value));
}

template <class T>
struct Box {
  T value{};
};

}  // namespace memcard::testing
