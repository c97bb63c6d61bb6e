#pragma once

#define XIP_BASE 0x10000000U
#if PICO_RP2350
// The emulator is an RP2040, so another of its mirrors stands in for the RP2350's 0x1C000000.
#define XIP_NOCACHE_NOALLOC_NOTRANSLATE_BASE 0x12000000U
#else
#define XIP_NOCACHE_NOALLOC_BASE 0x13000000U
#endif
