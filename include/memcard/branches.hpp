#pragma once

#include <memory>
#include <string>
#include <vector>

#include "memcard/folder_card.hpp"
#include "memcard/slots.hpp"

/// For saves on a folder that a cloud service syncs. Each acts on the slot that was last loaded. On another
/// card there are no branches and no removed slots.
namespace memcard {

/// The states that the save file lacks because of a fork. Ask after any load: a sync client can leave a
/// conflicted copy while the save itself is `loaded`.
[[nodiscard]] std::vector<Copy> branches(detail::SaveBase& save);

/// Goes on with `data`, as a descendant of every branch, so that no machine sees the fork again. The branches
/// are still kept.
Result keep_current(detail::SaveBase& save);

/// Goes on with that branch instead, and loads it. What the file held is kept.
Result choose_branch(detail::SaveBase& save, const Copy& branch);

/// Loads the save again with whichever branch has the longest play time. A tie keeps the file's.
/// Gives `loaded`, and changes nothing, when there is no fork.
Result longer_played_wins(detail::SlotsBase& slots);

[[nodiscard]] std::vector<std::string> removed_slots(detail::SlotsBase& slots);
/// Brings back a slot's last removed save. `conflict` when the slot is in use again.
Result restore_slot(detail::SlotsBase& slots, std::string_view slot);

namespace detail {
Result merge_branches(SaveBase& save, void* theirs, FunctionRef<void()> merge);
void describe_branches(SlotsBase& slots,
                       FunctionRef<void(const Copy&, const SlotFacts&, const Value&)> visit);
}  // namespace detail

/// Calls `merge(save.data, theirs)` for each branch, and stores the result as a descendant of them all.
/// Gives `loaded` when there is no fork. A branch that this build cannot load stays, and its status is
/// returned.
template <class AnySave, class Merge>
Result merge_branches(AnySave& save, Merge merge) {
  using T = decltype(save.data);
  const auto theirs = std::make_unique<T>();
  return detail::merge_branches(save, theirs.get(),
                                [&] { merge(save.data, static_cast<const T&>(*theirs)); });
}

template <class Summary>
struct SlotBranch : SlotInfo<Summary> {
  /// For `choose_branch`. Its sort is `commit` for the save file itself.
  Copy copy;
};

/// For a "which one do you want?" screen: the save file and then each branch. Empty when there is no fork.
template <class T, std::size_t Room>
[[nodiscard]] auto list_branches(Slots<T, Room>& slots) {
  std::vector<SlotBranch<typename Slots<T, Room>::Summary>> all;
  detail::describe_branches(slots, [&](const Copy& copy, const SlotFacts& facts, const Value& summary) {
    all.push_back({{facts, summary}, copy});
  });
  return all;
}

}  // namespace memcard
