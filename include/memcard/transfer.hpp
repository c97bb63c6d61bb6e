#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "memcard/compressor.hpp"
#include "memcard/detail/save_access.hpp"
#include "memcard/save.hpp"

/// Moves a save between players or machines. An export holds the present `data`, with its parts, summary and
/// thumbnail. An import changes nothing unless this build can load it; then it is committed to the current
/// slot, a folder keeps what it replaced, and the result is that of loading it.
namespace memcard {

/// Writes a save file with no spare room, which the `memcard` command also opens. Gives `stored`.
[[nodiscard]] Result export_file(detail::SaveBase& save, const std::filesystem::path& path,
                                 const Compressor* compressor = nullptr);

/// Gives letters and digits only, without the thumbnail. Letter case, line breaks, spaces, punctuation and
/// text around the code do not matter when it is imported.
[[nodiscard]] Result export_code(detail::SaveBase& save, std::string& code,
                                 const Compressor* compressor = nullptr);

namespace detail {
Result import_file(SaveBase& save, Trial trial, const std::filesystem::path& path,
                   const Compressor* compressor);
Result import_code(SaveBase& save, Trial trial, std::string_view text, const Compressor* compressor);
}  // namespace detail

/// Takes an export, or any save file.
template <class AnySave>
Result import_file(AnySave& save, const std::filesystem::path& path, const Compressor* compressor = nullptr) {
  return detail::import_file(save, detail::try_record<decltype(save.data)>, path, compressor);
}

template <class AnySave>
Result import_code(AnySave& save, std::string_view text, const Compressor* compressor = nullptr) {
  return detail::import_code(save, detail::try_record<decltype(save.data)>, text, compressor);
}

}  // namespace memcard
