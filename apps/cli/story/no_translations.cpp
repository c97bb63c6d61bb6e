#include "cli/story/script.hpp"

namespace memcard::cli {
namespace {

[[noreturn]] void refuse() {
  throw Failure{"this memcard was built without libgettextpo, which translations need"};
}

const Registered<Command> pot{{
    .name = "story pot",
    .summary = "Not in this build, which lacks libgettextpo",
    .parameters = {{"FILE", "The script"}, {"-o,--output", "The template", Takes::optional}},
    .run = [](const Arguments&) -> Exit { refuse(); },
}};

}  // namespace

story::Translation read_translation(const std::string& /*path*/,
                                    std::vector<story::Diagnostic>& /*diagnostics*/) {
  refuse();
}

}  // namespace memcard::cli
