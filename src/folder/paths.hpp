#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "memcard/card.hpp"

namespace memcard::folder {

enum class Named : std::uint8_t { game, slot };

/// Spells any name so that every file system takes it and keeps it apart from every other.
[[nodiscard]] std::string escape(std::string_view name, Named what);
/// Nothing for a spelling that `escape` does not give.
[[nodiscard]] std::optional<std::string> unescape(std::string_view spelt, Named what);
[[nodiscard]] std::optional<std::string> slot_of_file(std::string_view file_name);
[[nodiscard]] bool is_allowed(std::string_view name);

[[nodiscard]] std::string parent_of(const std::string& path);
[[nodiscard]] std::string utf8(const std::filesystem::path& path);

/// Where one slot's files are.
struct Paths {
  static Paths of_slot(const std::string& root, Key key, bool this_machine_only);
  static Paths of_one_file(const std::string& file);

  [[nodiscard]] std::string mirror() const { return local + "/copy.sav"; }
  [[nodiscard]] std::string previous() const { return local + "/previous.sav"; }
  [[nodiscard]] std::string scratch() const { return local + "/scratch.tmp"; }
  /// The two names that installing a new file uses: in `local`, or beside the save file.
  [[nodiscard]] std::string staging(bool beside, std::string_view name) const;

  std::string file;
  std::string saves;
  std::string local;
  std::string ledger;
  /// Marks the slot's files, so that a renamed one is known again. 0 when the slot is unknown.
  std::uint32_t tag = 0;
};

/// A game's folder of save files, and the folder that holds each slot's `local`.
[[nodiscard]] std::string saves_folder(const std::string& root, std::string_view game,
                                       bool this_machine_only);
[[nodiscard]] std::string local_folder(const std::string& root, std::string_view game,
                                       bool this_machine_only);

}  // namespace memcard::folder
