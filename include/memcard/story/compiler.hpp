#pragma once

// Link memcard::story_compiler.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "memcard/story/diagnostic.hpp"
#include "memcard/story/image.hpp"

namespace memcard::story {

/// All the files of one script together.
inline constexpr std::size_t most_script_bytes = std::size_t{64} << 20U;

/// A line of one of `Compiled::files`.
struct Origin {
  std::uint32_t file = 0;
  std::uint32_t line = 0;
};

/// A text for translators. Its context is "Mara:", "narration", "option" or "speaker".
struct SourceText {
  std::string context;
  std::string text;
  std::string section;
  Origin origin;
};

struct Translation {
  std::string file;  ///< for diagnostics
  /// By context and source text. An entry with an empty context serves in any.
  std::map<std::pair<std::string, std::string>, std::string> entries;
};

struct CompileOptions {
  /// Gives the image its texts. Saves are the same in every language.
  const Translation* translation = nullptr;
  /// Fills `Compiled::texts`.
  bool list_texts = false;
  /// Reads the script and each `INCLUDE`, or gives nothing. When empty, files come from the disk.
  std::function<std::optional<std::string>(const std::filesystem::path&)> read{};
};

struct Compiled {
  std::vector<std::byte> image;  ///< empty when there is an error
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> files;
  std::vector<Origin> origins;  ///< of each statement
  std::vector<SourceText> texts;

  explicit operator bool() const { return !image.empty(); }
  /// Refers to `image`.
  [[nodiscard]] Story story() const& { return Story{image}; }
  Story story() const&& = delete;
};

/// Both report every problem that they find, in the order of the script.
[[nodiscard]] Compiled compile_file(const std::filesystem::path& path, const CompileOptions& options = {});
[[nodiscard]] Compiled compile(std::string_view script, const std::filesystem::path& path = "script",
                               const CompileOptions& options = {});

}  // namespace memcard::story
