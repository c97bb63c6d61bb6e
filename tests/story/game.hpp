#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#include "memcard/story.hpp"
#include "memcard/story/compiler.hpp"

namespace memcard::story::test {

inline std::string read_file(const std::filesystem::path& path) {
  std::ifstream file{path, std::ios::binary};
  return {std::istreambuf_iterator<char>{file}, {}};
}

inline std::string ferry() { return read_file(MEMCARD_TEST_DATA "/ferry.story"); }

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline Compiled must_compile(std::string_view script, const CompileOptions& options = {}) {
  Compiled compiled = compile(script, "script", options);
  if (!compiled) ADD_FAILURE() << compiled.diagnostics.at(0).text() << "\n" << script;
  return compiled;
}

inline std::string spell(const Event& event) {
  const auto list = [](std::span<const std::string_view> texts) {
    std::string all;
    for (const std::string_view text : texts) all.append(all.empty() ? "" : ",").append(text);
    return all;
  };
  const std::string text{event.text};
  switch (event.kind) {
    case Event::Kind::line: return event.speaker.empty() ? text : std::string{event.speaker} + ": " + text;
    case Event::Kind::decision: return "[" + list(event.options) + "]";
    case Event::Kind::delay: return "delay " + std::to_string(event.milliseconds);
    case Event::Kind::wait: return "wait";
    case Event::Kind::command: return std::string{event.name} + "(" + list(event.arguments) + ")";
    case Event::Kind::scene: return std::string{event.name} + "=" + text;
    case Event::Kind::end: return "end";
    case Event::Kind::fault: break;
  }
  return std::string{describe(event.fault)};
}

/// One run of a game, which starts from a copy of `saved`.
template <Capacity Room = Capacity{}>
struct Game {
  explicit Game(std::string_view script, const State<Room>& saved = {}) : Game{must_compile(script), saved} {}
  explicit Game(Compiled script, const State<Room>& saved = {}) : compiled{std::move(script)}, state{saved} {}

  std::string next() { return spell(runner.next()); }

  /// Every event up to the next menu or the end, joined by `|`.
  std::string play() {
    std::string all;
    for (;;) {
      const Event event = runner.next();
      all += spell(event);
      if (!event || event.kind == Event::Kind::decision || all.size() > 5000) return all;
      all += "|";
    }
  }

  std::string pick(std::size_t option) {
    EXPECT_TRUE(runner.choose(option));
    return play();
  }

  /// Plays until `shown` has been the event `times` times.
  Game& until(std::string_view shown, int times = 1) {
    for (int steps = 0; times != 0 && steps < 2000; ++steps) times -= next() == shown ? 1 : 0;
    EXPECT_EQ(times, 0) << "never shown: " << shown;
    return *this;
  }

  Compiled compiled;
  State<Room> state;
  Runner<Room> runner{compiled.story(), state};
  Resumed resumed = runner.resume();
};

}  // namespace memcard::story::test
