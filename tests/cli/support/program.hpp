#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace memcard::testing {

/// What one run of the built `memcard` did.
struct Ran {
  /// 128 plus the signal, when one ended it.
  int exit = 0;
  std::string out;
  std::string err;

  [[nodiscard]] bool printed(std::string_view text) const { return out.find(text) != std::string::npos; }
  [[nodiscard]] bool complained(std::string_view text) const { return err.find(text) != std::string::npos; }
};

std::ostream& operator<<(std::ostream& out, const Ran& ran);

struct RunOptions {
  std::string input{};
  /// Each is `NAME=value`.
  std::vector<std::string> environment{};
  /// The working folder, when it is not the test's own.
  std::string folder{};
  /// Standard output is a pseudo-terminal.
  bool terminal = false;
};

/// Runs the command without a shell. A sanitizer's report gives exit code 99.
Ran run_memcard(std::vector<std::string> arguments, RunOptions options = {});

}  // namespace memcard::testing
