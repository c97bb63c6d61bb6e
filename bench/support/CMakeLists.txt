find_package(benchmark REQUIRED)
find_package(Protobuf REQUIRED)

add_library(bench_support STATIC race.cpp workloads.cpp)
target_include_directories(bench_support PUBLIC "${memcard_SOURCE_DIR}/bench")
target_link_libraries(bench_support PUBLIC memcard::memcard benchmark::benchmark)
memcard_configure(bench_support)

protobuf_generate_cpp(proto_sources proto_headers saves.proto)
add_library(bench_protobuf STATIC protobuf_peer.cpp ${proto_sources})
target_include_directories(bench_protobuf SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(bench_protobuf PUBLIC bench_support protobuf::libprotobuf)

add_custom_target(protobuf_headers DEPENDS ${proto_headers})
add_dependencies(bench_protobuf protobuf_headers)
add_dependencies(generated_headers protobuf_headers)
