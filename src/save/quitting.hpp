#pragma once

#include "memcard/detail/save_base.hpp"

namespace memcard::detail {

/// The saves that have work left when the game quits or their card goes away.
class Quitting {
 public:
  /// From now on, `finish` waits for the save's backlog and, with `store`, stores it.
  static void watch(SaveBase& save, bool store);
  /// For the saves on `card`, or for all when it is null.
  static void finish_all(const Card* card);

 private:
  static void finish(SaveBase& save);
  static void close(SaveBase& save);
};

}  // namespace memcard::detail
