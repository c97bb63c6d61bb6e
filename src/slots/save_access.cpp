#include "memcard/detail/save_access.hpp"

namespace memcard::detail {

void SaveAccess::retarget(SaveBase& save, std::string_view slot) {
  save.wait_for_backlog();
  save.slot_ = decltype(save.slot_){slot};
  save.ticket_.attach(nullptr, nullptr);
  save.ticket_.commit = 0;
  save.last_load_ = Status::empty;
  save.keep_original_ = false;
  save.removed_checksum_ = 0;
}

void SaveAccess::supersede(SaveBase& save) {
  save.wait_for_backlog();
  Result found;
  if (Card* const card = save.open(found)) card->look_up(save.key(), save.ticket_, found);
  keep_original(save);
}

}  // namespace memcard::detail
