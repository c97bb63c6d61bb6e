find_program(FLATC flatc REQUIRED)
add_custom_command(OUTPUT saves_generated.h DEPENDS saves.fbs
  COMMAND "${FLATC}" --cpp "${CMAKE_CURRENT_SOURCE_DIR}/saves.fbs")
add_custom_target(flatbuffers_headers DEPENDS saves_generated.h)
add_dependencies(generated_headers flatbuffers_headers)

memcard_add_program(codec_bench codec_bench.cpp)
add_dependencies(codec_bench flatbuffers_headers)
target_include_directories(codec_bench SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(codec_bench PRIVATE bench_protobuf)
