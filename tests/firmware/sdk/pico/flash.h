#pragma once

#include <cstdint>

extern "C" int flash_safe_execute(void (*function)(void*), void* argument, std::uint32_t timeout_ms);
