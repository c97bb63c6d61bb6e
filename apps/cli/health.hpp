#pragma once

#include <vector>

#include "cli/format.hpp"
#include "cli/place.hpp"

namespace memcard::cli {

struct Health {
  /// A fault outranks a remark, and the first fault the later ones.
  void add(Finding finding);

  Status status = Status::loaded;
  std::vector<Finding> findings;
};

/// Checks every checksum of one save. With `deep` it also walks the values by their schema.
[[nodiscard]] Health health_of(const Place& place, bool deep);
/// Checks every byte that a flash card uses.
[[nodiscard]] Health health_of(Dump& dump);

}  // namespace memcard::cli
