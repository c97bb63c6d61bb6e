#include "images.hpp"

__asm__(
    ".pushsection .rodata\n"
    ".balign 4\n.byte 0\nfirst_start: .incbin \"" STORY_DATA
    "/everything.mcst\"\nfirst_end:\n"
    ".balign 4\n.byte 0\npatched_start: .incbin \"" STORY_DATA
    "/patched.mcst\"\npatched_end:\n"
    ".balign 4\n.popsection");

extern "C" const std::byte first_start[], first_end[], patched_start[], patched_end[];

namespace memcard::story::test {

Story first_edition() { return Story{Bytes{first_start, first_end}}; }
Story patched_edition() { return Story{Bytes{patched_start, patched_end}}; }

}  // namespace memcard::story::test
