#include "memcard/detail/attachments.hpp"

#include "memcard/record.hpp"

namespace memcard::detail {

Attachments::~Attachments() {
  for (Claim* claim = claims; claim != nullptr; claim = claim->next) claim->owner = nullptr;
}

void Attachments::read(const Document* document, Result& result) {
  const auto take = [&](Buffer& out, Extent (Document::*section)() const) {
    const Extent extent = document != nullptr ? (document->*section)() : Extent{};
    out.clear();
    if (!out.resize(extent.size)) {
      if (result) result.set(Status::incompatible, Cause::buffer_too_small);
    } else if (extent.size != 0 && !document->read(extent.at, out.data(), extent.size)) {
      out.clear();
      result.set(Status::unavailable, Cause::read_failed);
    }
  };
  take(parts, &Document::parts);
  take(thumbnail, &Document::thumbnail);
  take(summary, &Document::summary);
  for (Claim* claim = claims; claim != nullptr; claim = claim->next) claim->loaded();
}

Cause Attachments::append(Buffer& record, Commit& commit) {
  for (Claim* claim = claims; claim != nullptr; claim = claim->next) {
    if (const Cause cause = claim->storing(); cause != Cause::none) return cause;
  }
  if (!append_attachments(record, parts, thumbnail, summary)) return Cause::buffer_too_small;
  commit.sections = sections_of(Document{record});
  return record.size() <= limits::record_bytes ? Cause::none : Cause::record_too_large;
}

}  // namespace memcard::detail
