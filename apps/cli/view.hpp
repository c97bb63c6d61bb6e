#pragma once

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "memcard/buffer.hpp"
#include "memcard/document.hpp"

namespace memcard::cli {

/// Shows one kind of typed record in a form of its own, in place of the fields of its schema. `show`, `diff`,
/// `set` and `import` then work on that form. Add one with `const Registered<View> name{{...}};`.
struct View {
  bool (*recognises)(const Document& document);
  /// Gives the sink exactly one value. Throws `Failure` when the values are malformed.
  void (*to_json)(const Document& document, JsonSink& sink);
  /// Appends values to `record`, which holds the header and the schema of `present`, the record that is being
  /// edited. Throws `Failure`, naming the path, for JSON that does not fit.
  void (*from_json)(const Json& json, const Document& present, Buffer& record);
};

/// Null when the record is shown by its schema.
[[nodiscard]] const View* find_view(const Document& document);

}  // namespace memcard::cli
