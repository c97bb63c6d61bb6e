#include "codec/rules.hpp"

namespace memcard::detail {
namespace {

/// Equal for numbers of the same sort at the same depth of sequences, whatever their width; else 0.
unsigned number_family(const Schema& schema, TypeId type) {
  Schema::Node node = schema.node(type);
  unsigned family = 0;
  for (unsigned level = 0; level < 8 && node.kind >= Kind::array; ++level) {
    if (node.kind != Kind::optional) family += 4;
    node = schema.node(node.element);
  }
  if (is_integer(node.kind)) return family + 1;
  return is_float(node.kind) ? family + 2 : 0;
}

}  // namespace

bool related(Kind stored, Kind wanted) {
  if (is_number(wanted)) return is_number(stored);
  if (is_sequence(wanted)) return is_sequence(stored);
  return stored == wanted || (wanted == Kind::enumeration && is_integer(stored));
}

Fate Matcher::match(const Schema::Entry& stored) {
  if (find(stored.name)) return Fate::kept;
  std::uint32_t first_alias = 0;
  const std::uint32_t aliases = wanted_schema_.aliases(wanted_, first_alias);
  std::string_view name = stored.name;
  // A name can have been changed many times, in any order of the notes.
  for (std::uint32_t i = 0, hops = 0, at = first_alias; i < aliases && hops < aliases; ++i) {
    const Schema::Alias alias = wanted_schema_.next_alias(at);
    if (alias.former != name) continue;
    name = alias.current;
    if (name.empty()) return has_fields(wanted_.kind) ? Fate::removed : Fate::unknown;
    // Enumerators may merge, but of two fields one would overwrite the other.
    if (find(name)) return has_fields(wanted_.kind) && is_stored(name) ? Fate::unknown : Fate::kept;
    ++hops;
    i = ~0U;
    at = first_alias;
  }
  return wanted_.kind == Kind::variant && find_wider_number(stored.type) ? Fate::kept : Fate::unknown;
}

bool Matcher::find(std::string_view name) {
  for (std::uint32_t tried = 0; tried < wanted_.count; ++tried) {
    if (passed_ == wanted_.count) {
      passed_ = 0;
      at_ = wanted_.entries;
    }
    entry_ = wanted_schema_.next_entry(at_);
    ++passed_;
    if (entry_.name == name) return true;
  }
  return false;
}

/// A number's alternative is named for its width, so a widened one is the only new one of its family.
bool Matcher::find_wider_number(TypeId stored_type) {
  const unsigned family = number_family(stored_schema_, stored_type);
  std::string_view only;
  for (std::uint32_t i = 0, at = wanted_.entries; i < wanted_.count && family != 0; ++i) {
    const Schema::Entry candidate = wanted_schema_.next_entry(at);
    if (number_family(wanted_schema_, candidate.type) != family || is_stored(candidate.name)) continue;
    if (!only.empty()) return false;
    only = candidate.name;
  }
  return !only.empty() && find(only);
}

bool Matcher::is_stored(std::string_view name) const {
  for (std::uint32_t i = 0, at = stored_.entries; i < stored_.count; ++i) {
    if (stored_schema_.next_entry(at).name == name) return true;
  }
  return false;
}

}  // namespace memcard::detail
