#include "card/registry.hpp"

#include "platform/process.hpp"

namespace memcard {
namespace {

constinit Card* first_card = nullptr;

}  // namespace

void (*Registry::before_retiring)(Card&) = nullptr;

void Registry::add(Card& card) {
  const platform::ProcessLock lock;
  card.next_ = first_card;
  first_card = &card;
}

void Registry::remove(Card& card) {
  const platform::ProcessLock lock;
  Card** link = &first_card;
  while (*link != nullptr && *link != &card) link = &(*link)->next_;
  if (*link != nullptr) *link = card.next_;
}

void Registry::retire(Card& card) {
  void (*finish)(Card&) = nullptr;
  {
    const platform::ProcessLock lock;
    finish = before_retiring;
  }
  if (finish != nullptr) finish(card);
  remove(card);
}

bool Registry::alive(const Card* card) {
  const platform::ProcessLock lock;
  const Card* found = first_card;
  while (found != nullptr && found != card) found = found->next_;
  return found != nullptr;
}

void Registry::settle_all() {
  const platform::ProcessLock lock;
  for (Card* card = first_card; card != nullptr; card = card->next_) card->settle();
}

}  // namespace memcard
