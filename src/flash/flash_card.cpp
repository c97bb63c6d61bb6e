#include "memcard/flash_card.hpp"

#include <new>
#include <type_traits>

#include "flash/store.hpp"

namespace memcard {

FlashCard::FlashCard(Flash& flash) : FlashCard{flash, {}} {}

FlashCard::FlashCard(Flash& flash, std::span<FlashRecord> table) {
  static_assert(sizeof(flash::Store) <= sizeof state_ && std::is_trivially_destructible_v<flash::Store>);
  new (state_) flash::Store{flash, table.empty() ? table_ : table};
}

FlashCard::~FlashCard() { retire(); }

flash::Store& FlashCard::store() { return *std::launder(reinterpret_cast<flash::Store*>(state_)); }

void FlashCard::fetch(Key key, Ticket& ticket, Buffer& scratch, Fetched& record, Result& result) {
  record = {};
  if (!store().enter(result, &key)) return;
  store().fetch(key, ticket, scratch, record, result);
  store().leave(result);
}

bool FlashCard::peek(Key key, std::size_t offset, std::span<std::byte> out) {
  if (store().enter(&key) != Cause::none) return false;
  const bool found = store().peek(key, offset, out);
  return store().leave() && found;
}

void FlashCard::commit(Key key, Ticket& ticket, const Commit& commit, Result& result) {
  if (!store().enter(result, &key)) return;
  store().write(key, ticket, commit, result);
  store().leave(result);
}

void FlashCard::erase(Key key, Ticket& ticket, Result& result) {
  if (!store().enter(result, &key)) return;
  store().remove(key, ticket, result);
  store().leave(result);
}

void FlashCard::enumerate(std::string_view game, Visitor visit, Result& result) {
  if (!store().enter(result)) return;
  store().enumerate(game, visit, result);
  store().leave(result);
}

bool FlashCard::maintain(std::size_t bytes) {
  if (store().enter(nullptr) != Cause::none) return false;
  const bool worked = store().maintain(bytes);
  return store().leave() && worked;
}

Result FlashCard::usage(FlashUsage& usage) {
  Result result;
  if (!store().enter(result)) return result;
  store().usage(usage);
  store().leave(result);
  return result;
}

Result FlashCard::wear(std::uint32_t sector, FlashSector& wear) {
  Result result;
  if (!store().enter(result)) return result;
  if (!store().wear(sector, wear)) result.set(Status::unavailable, Cause::bad_geometry);
  store().leave(result);
  return result;
}

Result FlashCard::verify(detail::FunctionRef<void(const FlashFault&)> report) {
  Result result;
  if (!store().enter(result)) return result;
  if (!store().verify(report)) result.set(Status::damaged, Cause::checksum_mismatch);
  store().leave(result);
  return result;
}

Result FlashCard::format() {
  Result result;
  store().format(result);
  return result;
}

}  // namespace memcard
