#include <cstdlib>

#include "memcard/folder_card.hpp"

namespace memcard {
namespace {

/// Never destroyed, so that a global save can use it in its own destructor.
template <bool ThisMachineOnly>
FolderCard& lasting_card() {
  static FolderCard* const card = [] {
    std::atexit([] { lasting_card<ThisMachineOnly>().settle(); });
    return new FolderCard{FolderOptions{.this_machine_only = ThisMachineOnly}};
  }();
  return *card;
}

}  // namespace

FolderCard& default_folder_card() { return lasting_card<false>(); }

FolderCard& machine_card() { return lasting_card<true>(); }

Card& default_card() { return default_folder_card(); }

}  // namespace memcard
