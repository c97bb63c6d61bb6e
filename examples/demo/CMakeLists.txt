memcard_add_program(demo demo.cpp)
