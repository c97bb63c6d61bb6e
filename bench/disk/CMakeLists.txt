find_package(SQLite3 REQUIRED)
find_library(LMDB lmdb REQUIRED)
find_package(Threads REQUIRED)

memcard_add_program(disk_bench disk_bench.cpp peers.cpp)
target_link_libraries(disk_bench PRIVATE bench_support SQLite::SQLite3 "${LMDB}" Threads::Threads)
