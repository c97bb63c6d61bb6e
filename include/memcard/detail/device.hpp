#pragma once

namespace memcard::detail {

/// True in firmware, where there is no operating system and buffers are kept small.
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32) || defined(__EMSCRIPTEN__)
inline constexpr bool bare_metal = false;
#else
inline constexpr bool bare_metal = true;
#endif

}  // namespace memcard::detail
