#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "memcard/document.hpp"

/// What a typed record holds beside its values. All throw `Failure`.
namespace memcard::cli {

struct PartRecord {
  std::string_view name;
  Bytes record;
};

[[nodiscard]] std::vector<PartRecord> parts_of(const Document& document);

/// Checks the values, each part and the summary against their schemas.
void check_record(const Document& document);

/// Null for a record that has no summary, or none that can be read.
[[nodiscard]] Json summary_of(Bytes record);

inline constexpr Parameter part_option{"--part", "Use the part of this name, not the main values",
                                       Takes::optional};
inline constexpr Parameter summary_flag{"--summary", "Use the summary, not the main values", Takes::flag};

/// The typed record that those two choose from a card's record. Plain bytes become `{bytes}`.
class Chosen {
 public:
  Chosen(Bytes record, const Arguments& arguments);

  [[nodiscard]] Document document() const { return Document{chosen_}; }
  [[nodiscard]] bool is_whole() const { return chosen_.data() == record_.data(); }
  /// The card's record, with `edited` in place of the chosen one.
  [[nodiscard]] HeapBuffer with(HeapBuffer edited) const;

 private:
  Bytes record_;
  HeapBuffer wrapped_;
  Bytes chosen_;
  bool is_summary_;
};

}  // namespace memcard::cli
