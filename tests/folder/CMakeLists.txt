memcard_add_test(folder_test faults_test.cpp sharing_test.cpp)
# The sweeps run a long game once for every call that it makes.
target_compile_options(folder_test PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
if(UNIX)
  memcard_add_test(posix_test posix_test.cpp)
endif()
