#include "cli/command.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <memory>

#include "cli/terminal.hpp"

namespace memcard::cli {

Failure::Failure(const std::string& message, Exit code)
    : std::runtime_error{printable(message)}, exit{code} {}

const std::vector<std::string>& Arguments::all(std::string_view name) const {
  static const std::vector<std::string> none;
  const auto found = values.find(name);
  return found == values.end() ? none : found->second;
}

std::uint64_t Arguments::number(std::string_view name, std::uint64_t otherwise) const {
  if (!has(name)) return otherwise;
  const std::string given = text(name);
  const bool hex = given.starts_with("0x");
  const char* const end = given.data() + given.size();
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(given.data() + (hex ? 2 : 0), end, value, hex ? 16 : 10);
  if (error != std::errc{} || stop != end)
    throw Failure{fmt::format("{} takes a whole number, not '{}'", name, given), Exit::misuse};
  return value;
}

namespace {

struct Closer {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};

[[noreturn]] void fail_on(const std::filesystem::path& path, std::string_view action, int error) {
  throw Failure{fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(error))};
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const std::unique_ptr<std::FILE, Closer> file{path == "-" ? stdin
                                                            : std::fopen(path.string().c_str(), "rb")};
  if (!file) fail_on(path, "read", errno);
  std::string content;
  char block[1U << 16U];
  while (const std::size_t size = std::fread(block, 1, sizeof block, file.get())) content.append(block, size);
  if (std::ferror(file.get()) != 0) fail_on(path, "read", errno);
  return content;
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  if (path == "-") return print(content);
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);  // a pipe or a device
  const fs::path target = fs::is_regular_file(status) ? fs::canonical(path) : path;
  const fs::path draft = in_place ? target : fs::path{target} += ".memcard-tmp";
  std::FILE* const file = std::fopen(draft.string().c_str(), "wb");
  if (file == nullptr) fail_on(path, "write", errno);
  const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  error.assign(std::fclose(file) == 0 && written ? 0 : errno, std::generic_category());
  if (!error && fs::is_regular_file(status)) fs::permissions(draft, status.permissions(), error);
  if (!error && !in_place) fs::rename(draft, target, error);
  if (!error) return;
  if (!in_place) std::remove(draft.string().c_str());
  fail_on(path, "write", error.value());
}

}  // namespace memcard::cli
