#include "memcard/record.hpp"

namespace memcard {

bool append_attachments(Buffer& record, Bytes parts, Bytes thumbnail, Bytes summary) {
  if (parts.empty() && thumbnail.empty() && summary.empty()) return true;
  std::byte trailer[layout::trailer_size];
  std::byte* size_at = trailer;
  for (const Bytes section : {parts, thumbnail, summary}) {
    if (!record.append(section)) return false;
    detail::store_little_endian(size_at, static_cast<std::uint32_t>(section.size()));
    size_at += 4;
  }
  record.data()[layout::format_at] |= layout::has_trailer;
  return record.append(trailer);
}

Sections sections_of(const Document& document) {
  if (document.fault() != Cause::none) return {};
  return {.head = static_cast<std::uint32_t>(document.values().at),
          .thumbnail = static_cast<std::uint32_t>(document.thumbnail().size),
          .summary = static_cast<std::uint32_t>(document.size() - document.summary().at)};
}

}  // namespace memcard
