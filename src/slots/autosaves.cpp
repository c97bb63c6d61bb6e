#include <bit>

#include "memcard/detail/slots_base.hpp"

/// The slots that belong to a playthrough: its autosaves and its quick save.
namespace memcard::detail {

SlotsBase::Name SlotsBase::own_slot(SlotKind kind, unsigned index) const {
  Name name{kind == SlotKind::quick ? "_quick-" : "_auto-"};
  name.append_number(playthrough_);
  if (kind == SlotKind::autosave) name.append("-").append_number(index + 1);
  return name;
}

Result SlotsBase::autosave() { return store_aside(SlotKind::autosave); }

Result SlotsBase::quick_save() { return store_aside(SlotKind::quick); }

Result SlotsBase::store_aside(SlotKind kind) {
  SaveAccess::wait(*this);
  Result result;
  Commit commit{};
  Name slot;
  if (SaveAccess::encode(*this, SaveAccess::buffer(*this), commit, result)) {
    commit_aside(kind, commit, slot, result);
  }
  report({key().game, slot.empty() ? current() : slot}, result);
  return after_use(result, slot);
}

Result SlotsBase::quick_load() {
  const Name slot = own_slot(SlotKind::quick);
  SaveAccess::wait(*this);
  Card* const card = this->card();
  return card == nullptr || card->exists({key().game, slot}) ? load(slot) : Result{};
}

void SlotsBase::commit_autosave(Commit& commit, Name& slot, Result& result) {
  commit_aside(SlotKind::autosave, commit, slot, result);
}

/// The first unused slot, else the oldest that this build could load. Empty when there is neither.
SlotsBase::Name SlotsBase::choose_slot(Card& card, SlotKind kind, Status& status) const {
  const unsigned count = kind == SlotKind::quick ? 1 : autosaves_;
  std::uint32_t used = 0;
  std::uint64_t oldest = UINT64_MAX;
  Name chosen;
  status = Status::incompatible;
  Name prefix = own_slot(kind);
  if (kind == SlotKind::autosave) prefix.truncate(prefix.size() - 1);
  const Result listed = inspect_slots(card, prefix, [&](const SlotFacts& slot, const Value& /*summary*/) {
    for (unsigned index = 0; index < count; ++index) {
      if (slot.name != own_slot(kind, index)) continue;
      used |= 1U << index;
      if (slot.status == Status::unavailable && chosen.empty()) status = slot.status;
      if (slot.status == Status::incompatible || slot.status == Status::unavailable || slot.order >= oldest)
        continue;
      oldest = slot.order;
      chosen = slot.name;
      status = slot.status;
    }
  });
  const auto unused = static_cast<unsigned>(std::countr_one(used));
  if (listed && unused >= count) return chosen;
  status = listed ? Status::empty : listed.status;
  return listed ? own_slot(kind, unused) : Name{};
}

void SlotsBase::commit_aside(SlotKind kind, Commit& commit, Name& slot, Result& result) {
  Card* const card = SaveAccess::open(*this, result);
  if (card == nullptr) return;
  // Data from a load that failed must not push out good saves.
  if (SaveAccess::is_refusing(*this)) return SaveAccess::commit(*this, commit, result);
  Status status = Status::empty;
  slot = choose_slot(*card, kind, status);
  const Key target{key().game, slot.empty() ? current() : slot};
  Ticket other;
  Ticket& ticket = slot == current() ? SaveAccess::ticket(*this) : other;
  result.set(status, status == Status::unavailable ? Cause::load_failed : Cause::load_refused);
  if (!slot.empty()) card->look_up(target, ticket, result);
  if (result.status != Status::incompatible && result.status != Status::unavailable) {
    result.detail.clear();
    commit.keep_original = status == Status::migrated;
    card->commit(target, ticket, commit, result);
  }
  if (deserves_rescue(result)) card->rescue(target, commit, result);
}

}  // namespace memcard::detail
