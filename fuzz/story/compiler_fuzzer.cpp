// The input is a script, or two around a line "====": the second is then a patch of the first.

#include <cstdint>
#include <string_view>

#include "memcard/story/compiler.hpp"
#include "memcard/story/tools.hpp"
#include "wander.hpp"

namespace {

using namespace memcard::story;
using fuzz::require;

Compiled checked_compile(std::string_view script) {
  const auto read = [](const std::filesystem::path& path) {
    return path == "more" ? std::optional<std::string>{"#MORE\n> More.\nINCLUDE more"} : std::nullopt;
  };
  Compiled compiled = compile(script, "script", {.list_texts = true, .read = read});
  bool failed = false;
  for (const Diagnostic& diagnostic : compiled.diagnostics) {
    require(diagnostic.line != 0 && diagnostic.column != 0 && !diagnostic.suggestion.empty());
    failed |= diagnostic.is_error();
  }
  require(failed != static_cast<bool>(compiled.story()));
  return compiled;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input{reinterpret_cast<const char*>(data), size};
  const std::size_t cut = input.find("====\n");
  const Compiled before = checked_compile(input.substr(0, cut));
  if (!before) return 0;
  for (const Outcome& outcome : compare(before.story(), before.story()).places)
    require(outcome.match == Match::exact);

  State<fuzz::room> state;
  Runner runner{before.story(), state};
  if (!runner.resume() || fuzz::wander(runner, size % 29) == Event::Kind::fault) return 0;
  require(runner.resume().match == Match::exact);
  if (cut == std::string_view::npos) return 0;

  const Compiled after = checked_compile(input.substr(cut + 5));
  if (runner.resume(after.story())) fuzz::wander(runner, 20);
  static_cast<void>(compare(before.story(), after.story()));
  return 0;
}
