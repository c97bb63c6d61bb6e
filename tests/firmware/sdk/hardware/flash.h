// The part of the Pico SDK's interface that the port uses. rig/sdk.cpp implements it for the emulator.
#pragma once

#include <cstddef>
#include <cstdint>

#ifndef PICO_FLASH_SIZE_BYTES
#define PICO_FLASH_SIZE_BYTES (2 * 1024 * 1024)
#endif
#define FLASH_PAGE_SIZE 256U
#define FLASH_SECTOR_SIZE 4096U

extern "C" {
void flash_range_erase(std::uint32_t offset, std::size_t size);
void flash_range_program(std::uint32_t offset, const std::uint8_t* bytes, std::size_t size);
}
