#include "codec/migration.hpp"

#include "codec/rules.hpp"

namespace memcard::detail {

void report_fault(Cause cause, Result& result) {
  Status status = Status::incompatible;
  if (cause == Cause::malformed) status = Status::damaged;
  if (cause == Cause::read_failed) status = Status::unavailable;
  result.set(status, cause);
  result.detail.clear();
}

void Migration::run(TypeId stored_type, const Access& access, void* object) {
  result_.set(Status::migrated);
  result_.detail.clear();
  value(stored_type, wanted.root(), access, object);
  if (!in.good()) report_fault(in.fault(), result_);
}

void Migration::value(TypeId stored_type, TypeId wanted_type, const Access& access, void* object) {
  const Move move{stored_type, stored().node(stored_type), wanted.node(wanted_type), &access, object};
  if (!in.within_nesting(depth_)) return;
  if (move.wanted.kind == Kind::optional || related(move.stored.kind, move.wanted.kind)) {
    access.migrate(*this, move);
  } else if (move.stored.kind != Kind::optional) {
    refuse(Cause::changed_type);
    skip(stored_type);
  } else if (in.choice(2) == 0) {
    refuse(Cause::does_not_fit);
  } else {
    const Level level{*this};
    value(move.stored.element, wanted_type, access, object);
  }
}

void Migration::refuse(Cause cause, std::string_view name) {
  if (result_.status != Status::migrated || !in.good()) return;
  if (excuse_ != nullptr) {
    const Level* field = level_;
    while (field != nullptr && field->entry_at == Level::none) field = field->outer;
    if ((*excuse_)(trace(field, false), field != nullptr ? field->start : in.document().values().at)) return;
  }
  result_.set(Status::incompatible, cause);
  trace(level_, true);
  if (!name.empty()) result_.detail.append(result_.detail.empty() ? "" : ".").append(name);
}

/// Returns the path's identity and, with `spell`, writes it into the result.
std::uint32_t Migration::trace(const Level* level, bool spell) {
  if (level == nullptr) return 0;
  const std::uint32_t path = trace(level->outer, spell);
  TextBase& text = result_.detail;
  if (spell && level->index != Level::none) text.append("[").append_number(level->index).append("]");
  if (level->entry_at == Level::none) return path;
  std::uint32_t at = level->entry_at;
  if (spell) text.append(text.empty() ? "" : ".").append(stored().next_entry(at).name);
  return extend_path(path, level->entry_at);
}

void refuse_value(Migration& migration) { migration.refuse(Cause::does_not_fit); }

}  // namespace memcard::detail
