#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "memcard/buffer.hpp"
#include "memcard/status.hpp"

namespace memcard::cli {

/// Something that a reader or a check has to say about a file.
struct Finding {
  /// Tests as `Result` does: a status that tests true is only a remark.
  Status status = Status::loaded;
  std::string message;

  [[nodiscard]] bool is_fault() const { return status > Status::pending; }
};

/// A file that no card wrote. It is turned into a typed record and back, so every command works on it.
struct Format {
  std::string_view name;
  /// Formats with a magic number are tried before flash dumps, and the others after.
  bool has_magic;
  bool (*recognises)(std::string_view content);
  /// Leaves `record` empty when nothing can be read.
  void (*to_record)(std::string_view content, Buffer& record, std::vector<Finding>& findings);
  /// The file's new content. Throws `Failure`.
  std::string (*from_record)(Bytes record, std::string_view content);
};

/// A card's record that is not typed, as the typed record `{bytes}`, and back.
[[nodiscard]] HeapBuffer wrap_plain(Bytes plain);
[[nodiscard]] HeapBuffer unwrap_plain(Bytes record);

inline constexpr std::string_view score_format_name = "text score table";
[[nodiscard]] std::string score_csv(std::string_view content);

}  // namespace memcard::cli
