#include "codec/migration.hpp"
#include "lua/format.hpp"

namespace memcard::lua {
namespace {

bool read_values(Bytes values, void* object) {
  auto& record = *static_cast<HeapBuffer*>(object);
  return record.assign(record_head) && record.append(values);
}

Cause write(const void* object, std::uint32_t version, Buffer& out) {
  if (!out.assign(*static_cast<const HeapBuffer*>(object))) return Cause::out_of_memory;
  if (out.size() < record_head.size()) return Cause::malformed;
  detail::store_little_endian(out.data() + layout::version_at, version);
  return Cause::none;
}

/// Reached for another version, which changes nothing in a table's bytes, and for another schema.
void migrate(detail::Migration& migration, const detail::Move& move) {
  const Document& document = migration.in.document();
  const Extent values = document.values();
  if (!is_lua_record(document)) {
    migration.refuse(Cause::changed_type);
  } else if (values.end() > document.resident().size() ||
             !read_values(document.resident().subspan(values.at, values.size), move.object)) {
    migration.refuse(Cause::out_of_memory);
  }
  migration.in.advance(migration.in.remaining());
}

constexpr detail::Access access{migrate, sizeof(HeapBuffer)};

}  // namespace

constinit const detail::RecordType record_type{
    .schema = record_schema,
    .access = &access,
    .reset = [](void* object) { static_cast<HeapBuffer*>(object)->clear(); },
    .write = write,
    .read_values = read_values,
    .upgrade = nullptr,
};

}  // namespace memcard::lua
