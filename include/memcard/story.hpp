#pragma once

// All that a game needs to play a compiled story. See docs/story.md.

#include "memcard/story/event.hpp"
#include "memcard/story/image.hpp"
#include "memcard/story/read_log.hpp"
#include "memcard/story/runner.hpp"
#include "memcard/story/state.hpp"
