#include "cli/support/program.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <ostream>
#include <stdexcept>

namespace memcard::testing {
namespace {

/// An open file that has no name.
int scratch_file(std::string_view content = {}) {
  std::FILE* const file = std::tmpfile();
  if (file == nullptr) throw std::runtime_error{"no temporary file"};
  const int descriptor = dup(fileno(file));
  std::fclose(file);
  if (!content.empty() && pwrite(descriptor, content.data(), content.size(), 0) < 0)
    throw std::runtime_error{"cannot write"};
  return descriptor;
}

std::string drain(int descriptor) {
  lseek(descriptor, 0, SEEK_SET);
  std::string content;
  char block[1U << 16U];
  for (ssize_t size = 0; (size = read(descriptor, block, sizeof block)) > 0;)
    content.append(block, static_cast<std::size_t>(size));
  close(descriptor);
  return content;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Ran& ran) {
  return out << "exit " << ran.exit << "\n-- out:\n" << ran.out << "-- err:\n" << ran.err;
}

Ran run_memcard(std::vector<std::string> arguments, RunOptions options) {
  arguments.insert(arguments.begin(), MEMCARD_PROGRAM);
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  const int in = scratch_file(options.input);
  const int err = scratch_file();
  const int out = options.terminal ? posix_openpt(O_RDWR | O_NOCTTY) : scratch_file();
  if (options.terminal && (grantpt(out) != 0 || unlockpt(out) != 0)) throw std::runtime_error{"no terminal"};
  const int child_out = options.terminal ? open(ptsname(out), O_WRONLY | O_NOCTTY) : dup(out);

  const pid_t child = fork();
  if (child < 0) throw std::runtime_error{"cannot start a process"};
  if (child == 0) {
    dup2(in, 0);
    dup2(child_out, 1);
    dup2(err, 2);
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99:halt_on_error=1", 1);
    for (std::string& setting : options.environment) putenv(setting.data());
    if (options.folder.empty() || chdir(options.folder.c_str()) == 0) execv(words[0], words.data());
    _exit(127);
  }
  close(in);
  close(child_out);
  Ran ran;
  if (options.terminal) ran.out = drain(out);
  int status = 0;
  waitpid(child, &status, 0);
  ran.exit = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  if (!options.terminal) ran.out = drain(out);
  ran.err = drain(err);
  return ran;
}

}  // namespace memcard::testing
