#pragma once

#include "memcard/buffer.hpp"
#include "memcard/card.hpp"
#include "memcard/document.hpp"

/// For tools that put typed records together and commit them without a `Save`.
namespace memcard {

/// Completes a record that ends with its values. False when the buffer has no room.
[[nodiscard]] bool append_attachments(Buffer& record, Bytes parts, Bytes thumbnail, Bytes summary);

/// What to tell a card when committing this record. Nothing, for one that is not typed.
[[nodiscard]] Sections sections_of(const Document& document);

}  // namespace memcard
