#include "memcard/parts.hpp"

#include <cstring>

namespace memcard {
namespace {

using detail::Attachments;
using detail::SaveAccess;

/// A name's length, and a record's size.
constexpr std::size_t part_overhead = 5;

bool is_claimed(const Attachments& attachments, std::string_view name) {
  const Attachments::Claim* claim = attachments.claims;
  while (claim != nullptr && !claim->holds(name)) claim = claim->next;
  return claim != nullptr;
}

/// The whole entry, or an empty one at the end.
Extent find_part(Bytes section, std::string_view name) {
  Extent found{section.size(), 0};
  list_parts(section, [&](const PartInfo& part) {
    const std::size_t size = part_overhead + name.size() + part.record.size();
    const auto end = static_cast<std::size_t>(part.record.data() - section.data()) + part.record.size();
    if (part.name == name) found = {end - size, size};
  });
  return found;
}

/// Gives the entry a new size where it is, so that the other parts keep their order.
bool resize_part(Buffer& section, Extent part, std::size_t size) {
  const std::size_t after = section.size() - part.end();
  if (!section.reserve(part.at + size + after)) return false;
  if (after != 0) std::memmove(section.data() + part.at + size, section.data() + part.end(), after);
  section.set_size(part.at + size + after);
  return true;
}

}  // namespace

bool list_parts(Bytes section, PartVisitor visit) {
  while (!section.empty()) {
    const auto name_size = static_cast<std::size_t>(section[0]);
    const std::size_t start = part_overhead + name_size;
    if (section.size() < start) return false;
    const auto size = detail::load_little_endian<std::uint32_t>(&section[1 + name_size]);
    if (size > section.size() - start) return false;
    visit({{reinterpret_cast<const char*>(&section[1]), name_size}, section.subspan(start, size)});
    section = section.subspan(start + size);
  }
  return true;
}

void list_parts(detail::SaveBase& save, PartVisitor visit) {
  if (const Attachments* const attachments = SaveAccess::attachments(save)) {
    list_parts(attachments->parts, [&](const PartInfo& part) {
      visit({part.name, part.record, is_claimed(*attachments, part.name)});
    });
  }
}

bool drop_part(detail::SaveBase& save, std::string_view name) {
  Attachments* const attachments = SaveAccess::attachments(save);
  if (attachments == nullptr || is_claimed(*attachments, name)) return false;
  const Extent part = find_part(attachments->parts, name);
  return part.size != 0 && resize_part(attachments->parts, part, 0);
}

namespace detail {

PartBase::PartBase(const RecordType& type, SaveBase& save, std::string_view name, const PartOptions& options)
    : type_{type}, save_{save}, version_{options.version}, name_{name} {}

void PartBase::attach(void* object, Buffer& scratch) {
  object_ = object;
  scratch_ = &scratch;
  Attachments* const attachments = SaveAccess::attachments(save_);
  if (attachments == nullptr) {
    status_.set(Status::unavailable, Cause::buffer_too_small);
  } else if (name_.empty() || name_.size() > limits::name_bytes) {
    status_.set(Status::unavailable, Cause::bad_name);
  } else if (is_claimed(*attachments, name_)) {
    status_.set(Status::conflict, Cause::part_claimed);
  } else {
    SaveAccess::wait(save_);
    attachments->add(*this);
    return loaded();
  }
  report_status();
}

void PartBase::detach() {
  if (owner == nullptr) return;
  const Cause cause = is_saved() ? write_value() : Cause::none;
  if (cause != Cause::none) {
    status_.set(Status::too_large, cause);
    report_status();
  }
  owner->remove(*this);
}

void PartBase::overwrite() {
  if (owner == nullptr || is_saved()) return;
  SaveAccess::wait(save_);
  status_ = {};
  SaveAccess::keep_original(save_);
}

void PartBase::loaded() {
  const Extent part = find_part(owner->parts, name_);
  status_ = {};
  if (!list_parts(owner->parts, [](const PartInfo& /*part*/) {})) {
    type_.reset(object_);
    status_.set(Status::damaged, Cause::malformed);
  } else if (part.size == 0) {
    type_.reset(object_);
  } else {
    const Bytes record =
        owner->parts.bytes().subspan(part.at, part.size).subspan(part_overhead + name_.size());
    read_record(type_, Document{record}, version_, object_, status_);
  }
  if (status_.status == Status::migrated) SaveAccess::keep_original(save_);
  report_status();
}

Cause PartBase::storing() {
  report_status();
  return is_saved() ? write_value() : Cause::none;
}

Cause PartBase::write_value() {
  if (const Cause cause = type_.write(object_, version_, *scratch_); cause != Cause::none) return cause;
  const Extent part = find_part(owner->parts, name_);
  if (!resize_part(owner->parts, part, part_overhead + name_.size() + scratch_->size()))
    return Cause::buffer_too_small;
  std::byte* const entry = owner->parts.data() + part.at;
  entry[0] = static_cast<std::byte>(name_.size());
  std::memcpy(entry + 1, name_.data(), name_.size());
  store_little_endian(entry + 1 + name_.size(), static_cast<std::uint32_t>(scratch_->size()));
  std::memcpy(entry + part_overhead + name_.size(), scratch_->data(), scratch_->size());
  return Cause::none;
}

void PartBase::report_status() const {
  if (is_saved()) return;
  Text<2 * limits::name_bytes + 8> slot{save_.key().slot};
  report({save_.key().game, slot.append(", part ").append(name_)}, status_);
}

}  // namespace detail
}  // namespace memcard
