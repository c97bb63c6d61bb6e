find_program(FLATC flatc REQUIRED)
add_custom_command(OUTPUT saves_generated.h DEPENDS saves.fbs
  COMMAND "${FLATC}" --cpp "${CMAKE_CURRENT_SOURCE_DIR}/saves.fbs")

memcard_add_program(codec_bench codec_bench.cpp saves_generated.h)
target_include_directories(codec_bench SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(codec_bench PRIVATE bench_protobuf)
