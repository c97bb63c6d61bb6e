#include "memcard/schema.hpp"

#include "journal/varint.hpp"

namespace memcard {

Schema::Number Schema::number_at(Bytes bytes, std::uint32_t at) {
  std::uint32_t number = 0;
  const std::byte* const end =
      at < bytes.size() ? journal::get_varint(&bytes[at], bytes.data() + bytes.size(), number) : nullptr;
  if (end == nullptr) return {0, static_cast<std::uint32_t>(bytes.size())};
  return {number, static_cast<std::uint32_t>(end - bytes.data())};
}

TypeId Schema::root() const {
  std::uint32_t at = 0;
  return next_number(at);
}

Schema::Node Schema::read_node(TypeId type) const {
  if (type < first_node) return {};
  std::uint32_t at = type - first_node;
  const std::uint32_t kind = next_number(at);
  if (kind < static_cast<TypeId>(Kind::structure) || kind > static_cast<TypeId>(Kind::bits)) return {};
  Node node{.kind = static_cast<Kind>(kind), .count = next_number(at)};
  if (node.kind >= Kind::enumeration) node.element = next_number(at);
  node.entries = at;
  const bool too_many = has_entries(node.kind) && node.count > max_entries;
  const bool bad_enum = node.kind == Kind::enumeration &&
                        (node.element >= first_node || !is_integer(static_cast<Kind>(node.element)));
  return too_many || bad_enum ? Node{} : node;
}

Schema::Entry Schema::entry(const Node& node, std::uint32_t index) const {
  std::uint32_t at = node.entries;
  for (; index != 0; --index) next_entry(at);
  return next_entry(at);
}

std::uint32_t Schema::aliases(const Node& node, std::uint32_t& at) const {
  at = node.entries;
  for (std::uint32_t i = 0; i < node.count; ++i) next_entry(at);
  const std::uint32_t count = next_number(at);
  return count <= max_entries ? count : 0;
}

Schema::Alias Schema::next_alias(std::uint32_t& at) const {
  return {.former = next_name(at), .current = next_name(at)};
}

std::string_view Schema::enumerator(const Node& node, std::int64_t number) const {
  std::uint32_t at = node.entries;
  for (std::uint32_t i = 0; i < node.count; ++i) {
    const Entry candidate = next_entry(at);
    if (candidate.number() == number) return candidate.name;
  }
  return {};
}

}  // namespace memcard
