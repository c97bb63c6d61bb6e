# Only a program that links memcard::nsmbw needs it.
find_package(ZLIB QUIET)
