#include <cstddef>
#include <cstring>

#include "firmware/rig/startup.hpp"

using Function = void (*)();

extern "C" {

// From layout.ld.
extern char data_image[], data_start[], data_end[], end[], stack_top[];
extern const Function constructors_start[], constructors_end[];

/// C++ forbids calling `main` by its name.
int program_main() __asm__("main");

void reset() {
  std::memcpy(data_start, data_image, static_cast<std::size_t>(data_end - data_start));
  std::memset(data_end, 0, static_cast<std::size_t>(end - data_end));
  for (const Function* constructor = constructors_start; constructor != constructors_end; ++constructor) {
    (*constructor)();
  }
  memcard::rig::exit(program_main());
}

// Firmware never exits, so destructors of globals need not be remembered.
void* __dso_handle = nullptr;
int __aeabi_atexit(void* /*object*/, void (* /*destructor*/)(void*), void* /*library*/) { return 0; }
}

namespace {

void fault() { memcard::rig::exit(99); }

void supervisor_call() { memcard::rig::on_interrupt(); }

struct Vectors {
  const void* stack;
  Function handlers[15];
};

[[gnu::used, gnu::section(".vectors")]] constexpr Vectors vectors{
    stack_top,
    {reset, fault, fault, fault, fault, fault, fault, fault, fault, fault, supervisor_call, fault, fault,
     fault, fault}};

}  // namespace

void (*memcard::rig::on_interrupt)() = fault;
