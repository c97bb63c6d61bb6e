#include <algorithm>
#include <cstdio>
#include <memory>
#include <optional>

#include "codec/cereal_peer.hpp"
#include "codec/flatbuffers_peer.hpp"
#include "codec/other_shapes.hpp"
#include "memcard/codec.hpp"
#include "support/floor.hpp"
#include "support/protobuf_peer.hpp"
#include "support/race.hpp"

namespace bench {
namespace {

template <class T>
bool same(const T& a, const T& b) {
  memcard::HeapBuffer first;
  memcard::HeapBuffer second;
  return memcard::encode(a, first) && memcard::encode(b, second) &&
         std::ranges::equal(first.bytes(), second.bytes());
}

/// Checks a contender's round trip, and enters both ways. Each decode makes and destroys a fresh object.
template <class T, class Encode, class Decode>
void enter(Race& race, const std::string& name, const T& save, Encode encode, Decode decode) {
  T check{};
  encode();
  decode(check);
  require(same(check, save), name.c_str());
  race.add("encode " + name, encode);
  race.add("decode " + name, [decode] {
    T fresh{};
    decode(fresh);
    benchmark::DoNotOptimize(&fresh);
  });
}

template <class T>
void enter_memcard_and_cereal(Race& race, const T& save, memcard::HeapBuffer& record, CerealPeer& cereal) {
  enter(
      race, "memcard", save, [&] { require(memcard::encode(save, record), "encode"); },
      [&](T& out) { require(memcard::decode(record, out), "decode"); });
  enter(race, "cereal", save, [&] { cereal.encode(save); }, [&](T& out) { cereal.decode(out); });
}

struct Targets {
  double decode;
  double floor;
};

template <class Patched, class Message, class Table, class T>
void compare(const std::string& title, const T& save, int turns, int calls, Targets targets) {
  constexpr std::size_t capacity = 32 << 20;
  Race race{turns, calls};
  memcard::HeapBuffer record;
  CerealPeer cereal{capacity};
  enter_memcard_and_cereal(race, save, record, cereal);
  race.add("decode memcard, changed schema", [&] {
    Patched fresh{};
    require(memcard::decode(record, fresh).status == memcard::Status::migrated, "migrate");
    benchmark::DoNotOptimize(&fresh);
  });

  std::vector<char> plain(capacity);
  enter(
      race, "floor", save, [&] { benchmark::DoNotOptimize(floor::encode(save, plain.data())); },
      [&](T& out) { floor::decode(plain.data(), out); });

  flat::Builder builder;
  const auto build = [&] {
    builder.Clear();
    builder.Finish(flat::build(builder, save));
  };
  enter(race, "FlatBuffers", save, build, [&](T& out) {
    require(
        flatbuffers::Verifier{builder.GetBufferPointer(), builder.GetSize()}.template VerifyBuffer<Table>(),
        "verify");
    flat::read(*flatbuffers::GetRoot<Table>(builder.GetBufferPointer()), out);
  });

  // Reused messages keep their memory, which is protobuf's quickest way.
  Message message;
  std::string wire;
  const auto serialise = [&] {
    message.Clear();
    to_message(save, message);
    require(message.SerializeToString(&wire), "serialise");
  };
  enter(race, "protobuf", save, serialise, [&](T& out) {
    require(message.ParseFromString(wire), "parse");
    from_message(message, out);
  });

  race.run(title + ": " + std::to_string(record.size()) + " bytes with the schema");
  const auto lead = [&](const std::string& way) {
    return std::min({race[way + " cereal"], race[way + " FlatBuffers"], race[way + " protobuf"]}) /
           race[way + " memcard"];
  };
  at_least("encode, times the best peer", lead("encode"), 4);
  at_least("decode, times the best peer", lead("decode"), targets.decode);
  at_most("encode and decode, over the floor",
          (race["encode memcard"] + race["decode memcard"]) / (race["encode floor"] + race["decode floor"]),
          targets.floor);
  at_least("decode from a changed schema, times protobuf",
           race["decode protobuf"] / race["decode memcard, changed schema"], 1);
}

void compare_farm() {
  const Farm farm = make_farm();
  Race race{101, 2};
  memcard::HeapBuffer record;
  CerealPeer cereal{1 << 20};
  enter_memcard_and_cereal(race, farm, record, cereal);
  race.add("decode memcard, table-driven", [&] {
    Farm fresh;
    require(memcard::decode(record, fresh, 2).status == memcard::Status::migrated, "migrate");
  });
  race.run("Farm: " + std::to_string(record.size()) + " bytes of maps, enums, optionals and variants");
}

}  // namespace
}  // namespace bench

int main() {
  using namespace bench;
  compare<patched::S1, pb::S1, fb::S1>("S1", make_s1(), 201, 2000, {.decode = 2, .floor = 3});
  compare<patched::S2, pb::S2, fb::S2>("S2", make_s2(), 201, 50, {.decode = 2, .floor = 1.4});
  compare<patched::S3, pb::S3, fb::S3>("S3", make_s3(), 21, 1, {.decode = 1.5, .floor = 1.2});
  compare_farm();
}
