#pragma once

namespace memcard::platform {

/// Keeps the calling thread from taking the processor away from the thread that wakes it.
void run_in_background();

}  // namespace memcard::platform
