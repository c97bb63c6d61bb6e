#pragma once

#include "codec/migration.hpp"
#include "memcard/detail/record_type.hpp"

namespace memcard::detail {

/// Resets the object and migrates the whole document into it.
void migrate_record(const Reading& reading, const Migration::Excuse* excuse = nullptr);

}  // namespace memcard::detail
