#include "codec/migration.hpp"
#include "codec/numbers.hpp"
#include "codec/plans.hpp"
#include "codec/rules.hpp"
#include "memcard/detail/codec/time.hpp"

namespace memcard::detail {
namespace {

/// Turns a stored enum's or integer's bits into the wanted enum's. False after it has refused them.
bool map_enumerator(Migration& migration, const Move& move, Kind from, std::uint64_t& bits) {
  const bool can_be_named = move.stored.kind == Kind::enumeration && (is_signed(from) || (bits >> 63U) == 0);
  const std::string_view name =
      can_be_named ? migration.stored().enumerator(move.stored, static_cast<std::int64_t>(bits))
                   : std::string_view{};
  if (name.empty()) {
    if (convert_number(from, static_cast<Kind>(move.wanted.element), bits)) return true;
    refuse_value(migration);
    return false;
  }
  Matcher matcher{migration.stored(), move.stored, migration.wanted, move.wanted};
  if (matcher.match({name}) != Fate::kept) {
    migration.refuse(Cause::unknown_enumerator, name);
    return false;
  }
  bits = static_cast<std::uint64_t>(std::int64_t{matcher.entry().number()});
  return true;
}

Plans::Enumerator& remembered(Plans& plans, TypeId stored_type, std::uint64_t bits) {
  if (!plans.enumerators_cleared) {
    for (Plans::Enumerator& entry : plans.enumerators) entry.access = nullptr;
    plans.enumerators_cleared = true;
  }
  return plans.enumerators[(bits + stored_type * 29U) % Plans::max_enumerators];
}

}  // namespace

void migrate_number(Migration& migration, const Move& move) {
  std::uint64_t bits = migration.in.number(move.stored.kind);
  if (!convert_number(move.stored.kind, move.wanted.kind, bits)) return refuse_value(migration);
  store_number(move.object, bits, move.access->size);
}

void migrate_enum(Migration& migration, const Move& move) {
  const Kind from =
      move.stored.kind == Kind::enumeration ? static_cast<Kind>(move.stored.element) : move.stored.kind;
  const std::uint64_t stored_bits = migration.in.number(from);
  std::uint64_t bits = stored_bits;
  if (bare_metal || migration.plans == nullptr) {
    if (!map_enumerator(migration, move, from, bits)) return;
  } else {
    Plans::Enumerator& known = remembered(*migration.plans, move.stored_type, bits);
    if (known.access != move.access || known.stored_type != move.stored_type || known.stored_bits != bits) {
      if (!map_enumerator(migration, move, from, bits)) return;
      known = {move.stored_type, move.access, stored_bits, bits};
    }
    bits = known.wanted_bits;
  }
  store_number(move.object, bits, width(static_cast<Kind>(move.wanted.element)));
}

void migrate_time(Migration& migration, const Move& move) {
  Moment& moment = *static_cast<Moment*>(move.object);
  moment.seconds = static_cast<std::int64_t>(migration.in.number(Kind::i64));
  moment.nanoseconds = static_cast<std::uint32_t>(migration.in.number(Kind::u32));
}

void migrate_bits(Migration& migration, const Move& move) {
  const std::uint32_t count = move.stored.count;
  if (count > move.wanted.count) refuse_value(migration);
  const std::uint32_t kept = count < move.wanted.count ? count : move.wanted.count;
  const std::size_t start = migration.in.at();
  migration.skip(move.stored_type);
  if (!migration.in.good()) return;

  Cursor in{migration.in.document(), start};
  auto* const bytes = static_cast<std::uint8_t*>(move.object);
  in.read(bytes, kept / 8);
  if (kept % 8 != 0) {
    const unsigned mask = (1U << (kept % 8)) - 1;
    bytes[kept / 8] = static_cast<std::uint8_t>((bytes[kept / 8] & ~mask) | (in.number(Kind::u8) & mask));
  }
  if (!in.good()) migration.in.fail(in.fault());
}

}  // namespace memcard::detail
