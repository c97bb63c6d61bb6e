#pragma once

#include "memcard/formats/chili.hpp"

namespace memcard::detail {

/// Checks, converts and stores the original of a save whose load gave `empty`. `result.detail` may name it.
void import_original(SaveBase& save, Bytes original, const Import& wanted, Result& result);

}  // namespace memcard::detail
