#include "cli/view.hpp"

namespace memcard::cli {

const View* find_view(const Document& document) {
  for (const View& view : Registered<View>::all()) {
    if (view.recognises(document)) return &view;
  }
  return nullptr;
}

}  // namespace memcard::cli
