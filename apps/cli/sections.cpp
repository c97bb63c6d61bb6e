#include "cli/sections.hpp"

#include <fmt/core.h>

#include "cli/bytes.hpp"
#include "cli/format.hpp"
#include "cli/values.hpp"
#include "memcard/parts.hpp"
#include "memcard/record.hpp"

namespace memcard::cli {
namespace {

constexpr std::size_t part_size_bytes = 4;

Bytes find_part(const Document& document, std::string_view name) {
  std::string names;
  for (const PartRecord& part : parts_of(document)) {
    if (part.name == name) return part.record;
    names.append(names.empty() ? "" : ", ").append(part.name);
  }
  throw Failure{fmt::format("there is no part '{}'; the save has: {}", name, names.empty() ? "none" : names),
                Exit::misuse};
}

void check_one(const Document& document, std::string_view subject) {
  try {
    check_values(document);
  } catch (const Failure& failure) {
    throw Failure{fmt::format("{}, in {}", failure.what(), subject)};
  }
}

}  // namespace

std::vector<PartRecord> parts_of(const Document& document) {
  std::vector<PartRecord> parts;
  const auto add = [&](const PartInfo& part) { parts.push_back({part.name, part.record}); };
  if (!list_parts(section(document, document.parts()), add))
    throw Failure{"damaged: the list of parts is malformed"};
  return parts;
}

void check_record(const Document& document) {
  check_one(document, "the values");
  for (const PartRecord& part : parts_of(document))
    check_one(Document{part.record}, fmt::format("the part '{}'", part.name));
  if (document.summary().size != 0) check_one(Document{section(document, document.summary())}, "the summary");
}

Json summary_of(Bytes record) {
  const Document document{record};
  if (document.summary().size == 0) return {};
  try {
    return values_of(Document{section(document, document.summary())});
  } catch (const Failure&) {
    return {};
  }
}

Chosen::Chosen(Bytes record, const Arguments& arguments)
    : record_{record}, chosen_{record}, is_summary_{arguments.has("--summary")} {
  const Document whole{record};
  if (is_summary_ && arguments.has("--part"))
    throw Failure{"give --part or --summary, not both", Exit::misuse};
  if (is_summary_) {
    chosen_ = section(whole, whole.summary());
    if (chosen_.empty()) throw Failure{"the save has no summary"};
  } else if (arguments.has("--part")) {
    chosen_ = find_part(whole, arguments.text("--part"));
  } else if (whole.fault() == Cause::not_typed) {
    wrapped_ = wrap_plain(record);
    chosen_ = wrapped_;
  }
}

HeapBuffer Chosen::with(HeapBuffer edited) const {
  if (is_whole()) return edited;
  if (wrapped_.size() != 0) return unwrap_plain(edited);
  const Document whole{record_};
  HeapBuffer parts;
  if (!is_summary_) {
    const Bytes all = section(whole, whole.parts());
    std::byte size[part_size_bytes];
    detail::store_little_endian(size, static_cast<std::uint32_t>(edited.size()));
    require_memory(parts.append({all.data(), chosen_.data() - part_size_bytes}) && parts.append(size) &&
                   parts.append(edited) &&
                   parts.append({chosen_.data() + chosen_.size(), all.data() + all.size()}));
  }
  HeapBuffer record = copy_of(record_.first(whole.values().end()));
  require_memory(append_attachments(record, is_summary_ ? section(whole, whole.parts()) : parts,
                                    section(whole, whole.thumbnail()),
                                    is_summary_ ? edited : section(whole, whole.summary())));
  return record;
}

}  // namespace memcard::cli
