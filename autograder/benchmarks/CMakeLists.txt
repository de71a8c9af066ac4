find_package(benchmark REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(warplab-bench ${sources})
target_include_directories(warplab-bench SYSTEM PRIVATE "${CLI11_INCLUDE_DIR}")
target_link_libraries(warplab-bench PRIVATE warplab_core warplab_lessons benchmark::benchmark)
add_dependencies(warplab-bench warplab_emulator)
target_compile_options(warplab-bench PRIVATE -O2 -fno-tree-vectorize) # It holds the scalar loops that are timed.
