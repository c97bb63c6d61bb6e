#include "formats/import.hpp"
#include "formats/whole_file.hpp"

namespace memcard::detail {

Result load_or_import(SaveBase& save, const std::filesystem::path& original, const Import& wanted) {
  Result result = save.load();
  if (result.status != Status::empty) return result;
  std::string content;
  result = formats::read_whole_file(original, content);
  if (result) {
    import_original(save, std::as_bytes(std::span{content}), wanted, result);
  } else {
    report(save.key(), result);
  }
  return result;
}

}  // namespace memcard::detail
