#include "memcard/flash.hpp"

namespace memcard {

bool Flash::program_in_page(std::uint32_t offset, std::span<const std::byte> bytes, std::byte* /*page*/) {
  return program(offset, bytes);
}

Cause Flash::refusal() const {
  std::uint32_t exception = 0;
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && defined(__GNUC__)
  __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
#endif
  return exception != 0 ? Cause::flash_busy : Cause::none;
}

}  // namespace memcard
