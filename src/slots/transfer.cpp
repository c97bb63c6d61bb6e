#include "memcard/transfer.hpp"

#include "memcard/folder_card.hpp"
#include "memcard/record.hpp"
#include "slots/text_code.hpp"

namespace memcard {
namespace {

using detail::SaveAccess;
using detail::SaveBase;

Result import_record(SaveBase& save, detail::Trial trial, Buffer& record, Result result) {
  if (result) trial(Document{record}, save.version(), result);
  if (result) {
    SaveAccess::supersede(save);
    Commit commit{.record = record, .sections = sections_of(Document{record}), .overwrite = true};
    SaveAccess::commit(save, commit, result);
  }
  if (result) return save.load();
  detail::report(save.key(), result);
  return result;
}

}  // namespace

Result export_file(SaveBase& save, const std::filesystem::path& path, const Compressor* compressor) {
  Result result;
  HeapBuffer record;
  Commit commit{};
  if (!SaveAccess::encode(save, record, commit, result)) return result;
  FolderCard file{path, {.one_file = true}};
  if (compressor != nullptr) file.use(*compressor);
  return file.write_compact({}, commit);
}

Result export_code(SaveBase& save, std::string& code, const Compressor* compressor) {
  Result result;
  HeapBuffer whole;
  Commit commit{};
  code.clear();
  if (!SaveAccess::encode(save, whole, commit, result)) return result;
  const Document document{whole};
  const auto section = [&](Extent extent) { return commit.record.subspan(extent.at, extent.size); };
  HeapBuffer record;
  if (record.assign(commit.record.first(document.values().end()))) {
    record.data()[layout::format_at] &= ~layout::has_trailer;
    if (append_attachments(record, section(document.parts()), {}, section(document.summary())))
      code = detail::to_code(record, compressor);
  }
  code.empty() ? result.set(Status::too_large, Cause::out_of_memory) : result.set(Status::stored);
  return result;
}

Result detail::import_file(SaveBase& save, Trial trial, const std::filesystem::path& path,
                           const Compressor* compressor) {
  FolderCard file{path, {.read_only = true, .one_file = true}};
  if (compressor != nullptr) file.use(*compressor);
  HeapBuffer record;
  Result read = file.read(Key{}, record);
  // An older state of a damaged file must not pass for the one that was sent.
  if (read.status == Status::recovered) read.status = Status::damaged;
  if (read.status == Status::empty) read.set(Status::unavailable, Cause::no_such_copy);
  return import_record(save, trial, record, read);
}

Result detail::import_code(SaveBase& save, Trial trial, std::string_view text, const Compressor* compressor) {
  HeapBuffer record;
  const Result read = from_code(text, compressor, record);
  return import_record(save, trial, record, read);
}

}  // namespace memcard
