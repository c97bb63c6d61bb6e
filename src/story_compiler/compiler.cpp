#include "memcard/story/compiler.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include "story_compiler/spelling.hpp"
#include "story_compiler/symbols.hpp"

namespace memcard::story {
namespace detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = 10'000;
/// Keeps symbols within the 24 bits that code has for them.
constexpr std::size_t most_nodes = 4'000'000;

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

/// Stops just past the limit.
std::optional<std::string> read_from_disk(const fs::path& path) {
  std::error_code error;
  std::ifstream file{path, std::ios::binary};
  if (!file || fs::is_directory(path, error)) return {};
  std::string text;
  for (std::size_t block = 1U << 16U; file && text.size() <= most_script_bytes; block *= 2) {
    const std::size_t size = text.size();
    text.resize(std::min(size + block, most_script_bytes + 1));
    file.read(&text[size], static_cast<std::streamsize>(text.size() - size));
    text.resize(size + static_cast<std::size_t>(file.gcount()));
  }
  return file.bad() ? std::nullopt : std::optional{std::move(text)};
}

/// Reads a script and then the files that it includes, each once.
class Reader {
 public:
  explicit Reader(const CompileOptions& options) : options_{options} {}

  Compiled run(const fs::path& path, std::optional<std::string_view> script) {
    draft_.files.push_back(to_utf8(path));
    seen_.insert(identity(path));
    waiting_.push_back({path, {.origin = {0, 1}}});
    for (bool first = true; !waiting_.empty(); waiting_.pop_front(), first = false) {
      const Request& request = waiting_.front();
      const auto text = first && script ? script : read(request);
      if (!text) continue;
      bytes_ += text->size();
      if (bytes_ > most_script_bytes || draft_.files.size() >= most_files) {
        report_.add(Problem::over_limit, request.node, request.node.text,
                    "the script is over 64 MB or 10,000 files", "split it into separate stories");
        return {
            .image = {}, .diagnostics = report_.take(), .files = draft_.files, .origins = {}, .texts = {}};
      }
      if (!first) draft_.files.push_back(to_utf8(request.path));
      for (const Node& node : parse(*text, size_of(draft_.files) - 1, draft_, report_))
        include(request.path, node);
    }
    return finish(draft_, report_, options_);
  }

 private:
  struct Request {
    fs::path path;
    Node node;
  };

  [[nodiscard]] fs::path identity(const fs::path& path) const {
    std::error_code error;
    const fs::path real = options_.read ? fs::path{} : fs::weakly_canonical(path, error);
    return real.empty() ? path.lexically_normal() : real;
  }

  void include(const fs::path& from, const Node& node) {
    std::u8string name{node.text.begin(), node.text.end()};
    std::ranges::replace(name, u8'\\', u8'/');
    const fs::path path = (from.parent_path() / name).lexically_normal();
    if (seen_.insert(identity(path)).second) waiting_.push_back({path, node});
  }

  std::optional<std::string_view> read(const Request& request) {
    auto text = options_.read ? options_.read(request.path) : read_from_disk(request.path);
    if (text) return draft_.storage.emplace_back(std::move(*text));
    report_.add(
        Problem::unreadable_file, request.node, request.node.text,
        join("cannot read ", to_utf8(request.path)),
        request.node.text.empty() ? "check its name" : "give its path from the file that includes it");
    return {};
  }

  const CompileOptions& options_;
  Draft draft_;
  Report report_{draft_.files};
  std::deque<Request> waiting_;
  std::set<fs::path> seen_;
  std::size_t bytes_ = 0;
};

}  // namespace

Compiled finish(const Draft& draft, Report& report, const CompileOptions& options) {
  Compiled compiled;
  Program program;
  const Node top{.origin = {0, 1}};
  if (draft.nodes.size() > most_nodes) {
    report.add(Problem::over_limit, top, {}, "the script has over 4,000,000 lines",
               "split it into separate stories");
  } else {
    declare(draft, program, report);
    emit(draft, program, report, options, compiled.texts);
  }
  if (!program.sections.empty()) {
    check_loops(program, report);
    check_flow(program, report);
  } else if (!report.failed()) {
    report.add(Problem::no_sections, top, {}, "the script has no sections", "start it with #START");
  }
  if (program.strings.size() > 16 * most_script_bytes) {
    report.add(Problem::over_limit, top, {}, "the texts are over 1 GB",
               "split the script into separate stories");
  }
  if (!report.failed()) {
    compiled.image = assemble(program);
    compiled.origins.reserve(program.sources.size());
    for (const Node* node : program.sources) compiled.origins.push_back(node->origin);
  }
  compiled.files = draft.files;
  compiled.diagnostics = report.take();
  return compiled;
}

}  // namespace detail

Compiled compile_file(const std::filesystem::path& path, const CompileOptions& options) {
  return detail::Reader{options}.run(path, std::nullopt);
}

Compiled compile(std::string_view script, const std::filesystem::path& path, const CompileOptions& options) {
  return detail::Reader{options}.run(path, script);
}

}  // namespace memcard::story
