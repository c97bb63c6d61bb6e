#pragma once

#include <cstdint>

#include "memcard/buffer.hpp"
#include "memcard/detail/record_type.hpp"
#include "memcard/notes.hpp"
#include "memcard/status.hpp"
#include "memcard/value.hpp"

namespace memcard {

/// Replaces the content of `out` with `value` and its schema: the same record that a `Save` commits.
/// Gives `stored` or `too_large`.
template <class T>
[[nodiscard]] inline Result encode(const T& value, Buffer& out, std::uint32_t version = 1) {
  Result result;
  const Cause cause = detail::write_record(value, version, out);
  result.set(cause == Cause::none ? Status::stored : Status::too_large, cause);
  return result;
}

/// Reads a record into `value`, which should be newly made, migrating and upgrading as a load does.
/// Gives `loaded`, `migrated`, `incompatible` or `damaged`. A record has no checksum: its card has.
template <class T>
[[nodiscard]] inline Result decode(Bytes record, T& value, std::uint32_t version = 1) {
  Result result;
  if (detail::read_own_record(record, version, value)) [[likely]] {
    result.status = Status::loaded;
  } else {
    detail::read_record(detail::record_type<T>, Document{record}, version, &value, result);
  }
  return result;
}

}  // namespace memcard
