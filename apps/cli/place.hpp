#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/format.hpp"
#include "memcard/file_flash.hpp"
#include "memcard/flash_card.hpp"
#include "memcard/folder_card.hpp"

/// From a path on the command line to the saves that it holds. Nothing here writes.
namespace memcard::cli {

enum class Access : std::uint8_t { read, write };

/// One card in a flash dump.
class Dump {
 public:
  Dump(const std::filesystem::path& file, FlashRegion where, Access access);

  [[nodiscard]] FlashCard& card() { return *card_; }
  /// The file, and the offset when that is not 0.
  [[nodiscard]] std::string label() const;

  const std::filesystem::path path;
  const FlashRegion region;

 private:
  FileFlash flash_;
  std::vector<FlashRecord> table_;
  std::optional<FlashCard> card_;
};

/// Where one save is: a save file, a record on `dump`, or a file in another `format`.
struct Place {
  [[nodiscard]] Key key() const { return {game.empty() ? std::string_view{"-"} : game, slot}; }
  [[nodiscard]] std::string label() const;
  /// For a save file.
  [[nodiscard]] std::unique_ptr<FolderCard> folder(Access access) const;
  /// For any but another format.
  [[nodiscard]] std::shared_ptr<Card> card(Access access) const;
  [[nodiscard]] bool is_save_file() const { return !dump && format == nullptr; }

  std::filesystem::path path;
  /// Empty for a file outside a game's folder.
  std::string game{};
  std::string slot{};
  /// The card's folder, for a save file in a game's folder.
  std::filesystem::path root{};
  /// For reading.
  std::shared_ptr<Dump> dump{};
  const Format* format = nullptr;
  /// A removed slot, or what `overwrite()` kept on flash. Only its own name picks it.
  bool set_aside = false;
};

/// A path and what narrows it: `PATH:GAME/SLOT`, or else the options below.
struct Operand {
  Operand(const std::string& word, const Arguments& arguments);

  std::filesystem::path path;
  std::string game;
  std::string slot;
  std::optional<std::uint64_t> offset;
};

/// `own`, and the options that pick a save from a folder or a dump.
[[nodiscard]] std::vector<Parameter> with_pickers(std::vector<Parameter> own);

struct Found {
  std::vector<Place> places;
  std::vector<std::shared_ptr<Dump>> dumps;
};

/// Both throw `Failure` for a path that is missing or is no save; `find_one` also unless there is just one.
[[nodiscard]] Found find_all(const Operand& operand);
[[nodiscard]] Place find_one(const Arguments& arguments, std::string_view parameter);

/// The place of a save file, by its path alone.
[[nodiscard]] Place save_file_at(const std::filesystem::path& path);
/// The cards in a dump, or the one at the operand's offset. Throws `Failure` when one cannot be used.
[[nodiscard]] std::vector<FlashRegion> regions_of(const Operand& operand);

}  // namespace memcard::cli
