#pragma once

#include "memcard/story.hpp"

namespace memcard::story::test {

inline constexpr Capacity board{.sections = 16,
                                .once_options = 4,
                                .numbers = 8,
                                .texts = 4,
                                .text_bytes = 16,
                                .calls = 2,
                                .effects = 16,
                                .options = 4,
                                .line_bytes = 128,
                                .history = 64};

/// everything.story and patched.story, in ROM at odd addresses.
Story first_edition();
Story patched_edition();

}  // namespace memcard::story::test
