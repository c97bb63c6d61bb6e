#include <new>

#include "memcard/pico.hpp"

#ifndef MEMCARD_PICO_OFFSET
#define MEMCARD_PICO_OFFSET PicoRegion{}.offset
#endif
#ifndef MEMCARD_PICO_SIZE
#define MEMCARD_PICO_SIZE PicoRegion{}.size
#endif

namespace memcard {

FlashCard& pico_card() {
  // Made at first use and never destroyed, so that global saves find it whenever they run.
  static constinit PicoFlash flash{{.offset = MEMCARD_PICO_OFFSET, .size = MEMCARD_PICO_SIZE}};
  alignas(FlashCard) static std::byte storage[sizeof(FlashCard)];
  static constinit FlashCard* card = nullptr;
  if (card == nullptr) card = new (storage) FlashCard{flash};
  return *card;
}

Card& default_card() { return pico_card(); }

}  // namespace memcard
