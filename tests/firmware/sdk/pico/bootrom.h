#pragma once

#include <cstdint>

extern "C" std::intptr_t rom_flash_runtime_to_storage_addr(std::uintptr_t address);
