#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "cli/json.hpp"
#include "memcard/buffer.hpp"
#include "memcard/document.hpp"

/// A typed record's values, to JSON and back; docs/command.md gives the forms. All throw `Failure`.
namespace memcard::cli {

/// By the record's view when it has one, else by its schema. Nothing reaches the sink from a malformed
/// record.
void write_values(const Document& document, JsonSink& sink);
[[nodiscard]] Json values_of(const Document& document);

/// Checks that the record's header and schema are sound, and that its values match them.
void check_values(const Document& document);

/// How many character arrays are full to their last byte.
[[nodiscard]] std::size_t count_unterminated(const Document& document);

enum class Fit : std::uint8_t {
  /// Every field must be there.
  whole,
  /// For a tree that `assign` has edited: what it left out of a new row is zero.
  edited,
};

/// The record `present` with other values. Its schema, version, parts, thumbnail and summary stay.
[[nodiscard]] HeapBuffer with_values(const Document& present, const Json& values, Fit fit);

/// The rows of score tables that are not in use. JSON leaves them out, so an edit carries them over.
struct UnusedRows {
  /// For each table of a type, in their stored order. A row in use has size 0.
  std::unordered_map<TypeId, std::vector<std::vector<Extent>>> tables;
  /// Any unused row of a type of table.
  std::unordered_map<TypeId, Extent> sample;
};
[[nodiscard]] UnusedRows unused_rows_of(const Document& document);

/// What a word from the command line means when text is wanted, or is not.
[[nodiscard]] Json read_word(const std::string& word, bool text_is_wanted);

}  // namespace memcard::cli
