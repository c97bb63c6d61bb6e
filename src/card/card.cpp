#include "memcard/card.hpp"

#include "card/registry.hpp"

namespace memcard {
namespace {

void read_into(Card& card, Key key, Buffer& out, std::size_t& size, Result& result) {
  Ticket ticket;
  Fetched record;
  card.fetch(key, ticket, out, record, result);
  size = result ? record.size : 0;
  const bool in_place = record.bytes.data() == out.data();
  if (!result) {
    out.clear();
  } else if (record.bytes.size() != size || !(in_place ? out.resize(size) : out.assign(record.bytes))) {
    out.clear();
    result.set(Status::too_large, Cause::buffer_too_small);
  }
}

}  // namespace

Card::Card() { Registry::add(*this); }

Card::~Card() { Registry::remove(*this); }

void Card::retire() {
  Registry::retire(*this);
  settle();
}

void Card::look_up(Key key, Ticket& ticket, Result& result) {
  Buffer no_room;
  Fetched record;
  fetch(key, ticket, no_room, record, result);
}

bool Card::exists(Key key) {
  Ticket ticket;
  Result result;
  look_up(key, ticket, result);
  return result.status != Status::empty && result.cause != Cause::bad_name;
}

Result Card::read(Key key, Buffer& out) {
  Result result;
  std::size_t size = 0;
  read_into(*this, key, out, size, result);
  return result;
}

Result Card::read(Key key, std::span<std::byte> out, std::size_t& size) {
  Result result;
  Buffer buffer{out};
  read_into(*this, key, buffer, size, result);
  return result;
}

Result Card::write(Key key, Bytes bytes) {
  Ticket ticket;
  Result result;
  look_up(key, ticket, result);
  if (result.status != Status::unavailable && result.status != Status::incompatible) {
    result.detail.clear();
    commit(key, ticket, {.record = bytes}, result);
  }
  return result;
}

Result Card::remove(Key key) {
  Ticket ticket;
  Result result;
  erase(key, ticket, result);
  return result;
}

Result Card::list(Visitor visit, std::string_view game) {
  Result result;
  enumerate(game, visit, result);
  return result;
}

}  // namespace memcard
