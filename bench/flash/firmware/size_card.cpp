// The card alone: what a Save calls, which covers reading, writing, removing and listing, and maintain().
#include <new>

#include "memcard/flash_card.hpp"

extern "C" memcard::Card* use(memcard::Flash& flash, void* room) {
  auto* const card = new (room) memcard::FlashCard{flash};
  card->maintain();
  return card;
}
