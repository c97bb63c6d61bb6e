#include "save/quitting.hpp"

#include <cstdlib>

#include "card/registry.hpp"
#include "memcard/save.hpp"
#include "platform/process.hpp"

namespace memcard {
namespace detail {
namespace {

constinit SaveBase* first_watched = nullptr;

}  // namespace

void Quitting::watch(SaveBase& save, bool store) {
  const platform::ProcessLock lock;
  save.stores_on_quit_ = save.stores_on_quit_ || store;
  if (save.on_close_ != nullptr) return;
  if (Registry::before_retiring == nullptr) {
    Registry::before_retiring = [](Card& card) { finish_all(&card); };
    if constexpr (!bare_metal) std::atexit(quit);
  }
  save.on_close_ = close;
  save.next_on_quit_ = std::exchange(first_watched, &save);
}

void Quitting::finish_all(const Card* card) {
  // The lock is not held during a store, since a background store takes it too.
  for (std::size_t done = 0;; ++done) {
    SaveBase* save = nullptr;
    {
      const platform::ProcessLock lock;
      save = first_watched;
      for (std::size_t passed = 0; save != nullptr; save = save->next_on_quit_) {
        if ((card == nullptr || save->card_ == card) && passed++ == done) break;
      }
    }
    if (save == nullptr) return;
    finish(*save);
  }
}

void Quitting::finish(SaveBase& save) {
  save.wait_for_backlog();
  const bool just_removed = save.removed_checksum_ != 0 && save.removed_checksum_ == save.checksum();
  // A card that is gone has stored this save on its way out.
  if (save.stores_on_quit_ && !just_removed && save.card() != nullptr) save.store();
}

void Quitting::close(SaveBase& save) {
  finish(save);
  const platform::ProcessLock lock;
  SaveBase** link = &first_watched;
  while (*link != &save) link = &(*link)->next_on_quit_;
  *link = save.next_on_quit_;
  save.on_close_ = nullptr;
}

void SaveBase::store_on_quit() { Quitting::watch(*this, true); }

}  // namespace detail

void quit() {
  detail::Quitting::finish_all(nullptr);
  Registry::settle_all();
}

}  // namespace memcard
