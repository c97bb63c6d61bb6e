#include "memcard/formats/chili.hpp"

#include <charconv>

#include "formats/import.hpp"
#include "memcard/detail/endian.hpp"

namespace memcard {

bool parse_chili(Bytes file, ChiliFile& out) {
  out = {};
  if (file.size() < ChiliFile::header_size) return false;
  out.id = {detail::load_little_endian<std::uint32_t>(file.data()),
            detail::load_little_endian<std::uint16_t>(&file[4])};
  const std::size_t size = detail::load_little_endian<std::uint16_t>(&file[6]);
  if (size > file.size() - ChiliFile::header_size) return false;
  out.image = file.subspan(ChiliFile::header_size, size);
  return true;
}

namespace detail {
namespace {

TextBase& refuse(Result& result, Status status, Cause cause = Cause::none) {
  result.set(status, cause);
  return result.detail.append(result.detail.empty() ? "the old save " : " ");
}

void refuse_number(Result& result, Cause cause, std::string_view what, std::size_t found,
                   std::size_t wanted) {
  refuse(result, Status::incompatible, cause)
      .append(what)
      .append_number(static_cast<std::uint32_t>(found))
      .append(", not ")
      .append_number(static_cast<std::uint32_t>(wanted));
}

void convert(Bytes original, const Import& wanted, Result& result) {
  ChiliFile file{.id = {}, .image = original};
  const bool whole = wanted.id != nullptr ? parse_chili(original, file) : original.size() >= wanted.size;
  const ChiliId id = wanted.id != nullptr ? *wanted.id : ChiliId{};
  if (original.size() >= ChiliFile::header_size && file.id.magic != id.magic) {
    refuse(result, Status::incompatible).append("has another magic");
  } else if (!whole) {
    refuse(result, Status::damaged, Cause::file_cut)
        .append("ends at byte ")
        .append_number(static_cast<std::uint32_t>(original.size()));
  } else if (file.id.version != id.version) {
    refuse_number(result, file.id.version > id.version ? Cause::newer_version : Cause::none, "has version ",
                  file.id.version, id.version);
  } else if (file.image.size() != wanted.size) {
    refuse_number(result, Cause::none, "has size ", file.image.size(), wanted.size);
  } else if (!wanted.take(file.image)) {
    refuse(result, Status::incompatible).append("was refused by the conversion");
  } else {
    result.set(Status::migrated);
  }
}

}  // namespace

void import_original(SaveBase& save, Bytes original, const Import& wanted, Result& result) {
  convert(original, wanted, result);
  if (result) {
    // A failure goes to the error hook, and the next start imports again.
    save.store();
  } else {
    save.reset();
    report(save.key(), result);
  }
}

Result load_or_import(SaveBase& save, Bytes original, const Import& wanted) {
  Result result = save.load();
  if (result.status == Status::empty && !original.empty()) import_original(save, original, wanted, result);
  return result;
}

ChiliId chili_id_of(const SaveBase& save) {
  const std::string_view game = save.key().game;
  ChiliId id{.version = save.version()};
  if (std::from_chars(game.data(), game.data() + game.size(), id.magic, 16).ptr != game.data() + game.size())
    id.magic = 0;
  return id;
}

}  // namespace detail
}  // namespace memcard
