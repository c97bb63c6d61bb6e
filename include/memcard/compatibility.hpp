#pragma once

#include <cstdint>
#include <string_view>

#include "memcard/detail/function_ref.hpp"
#include "memcard/schema.hpp"
#include "memcard/status.hpp"

namespace memcard {

/// One difference between the schema of an old save and the schema that would load it.
struct SchemaChange {
  enum class Sort : std::uint8_t {
    added,       ///< a new enumerator or alternative, or a new field, which gets its default
    renamed,     ///< `note` is the new name
    converted,   ///< another type, into which every old value loads
    renumbered,  ///< an enumerator with another number: saves follow its name, but unnamed values do not
    dropped,     ///< a field that the game names as removed
    may_refuse,  ///< some values make the load `incompatible`
    refuses,     ///< every value does
  };

  Sort sort;
  /// Such as `party[].hp`. It lasts until the visitor returns.
  std::string_view path;
  /// What a refused load would report.
  Cause cause = Cause::none;
  /// For a change of type, the two types.
  std::string_view note{};
  /// False when the path goes through a container, an optional or a variant, so that a save may lack it.
  bool in_every_save = true;
};

/// Lists the differences by the loader's own rules, a type that recurs once. It knows nothing of upgrade
/// functions, nor of limits that only the C++ type has, such as a duration's unit. Returns `malformed` or
/// `too_deep` when a schema is not sound.
[[nodiscard]] Cause compare_schemas(const Schema& stored, const Schema& wanted,
                                    detail::FunctionRef<void(const SchemaChange&)> visit);

}  // namespace memcard
