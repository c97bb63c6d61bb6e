// Enough to compile the example, which is not linked here.
#pragma once

#include <cstdint>

extern "C" {
bool stdio_init_all();
void sleep_ms(std::uint32_t milliseconds);
std::uint32_t time_us_32();
int getchar_timeout_us(std::uint32_t timeout_us);
}
