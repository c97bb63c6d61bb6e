#pragma once

#include <cstdlib>
#include <string>

#include "memcard/story.hpp"

namespace memcard::story::fuzz {

/// Small, so that limits are met.
inline constexpr Capacity room{.sections = 12,
                               .once_options = 4,
                               .numbers = 6,
                               .texts = 5,
                               .text_bytes = 16,
                               .calls = 3,
                               .effects = 24,
                               .options = 6,
                               .line_bytes = 200,
                               .history = 128};

inline void require(bool holds) {
  if (!holds) std::abort();
}

/// Plays a little, and reads every byte that the runner hands out. Gives the last event's kind.
inline Event::Kind wander(RunnerBase& runner, unsigned steps) {
  std::string seen;
  Event event;
  for (unsigned step = 0; step < steps && (event = runner.next()); ++step) {
    seen.assign(event.speaker).append(event.name).append(event.text);
    for (const std::string_view text : event.options) seen.append(text);
    for (const std::string_view text : event.arguments) seen.append(text);
    if (event.kind == Event::Kind::decision) require(runner.choose(step % event.options.size()));
    seen.append(runner.section());
    if (step % 7 == 5) runner.back();
  }
  return event.kind;
}

}  // namespace memcard::story::fuzz
