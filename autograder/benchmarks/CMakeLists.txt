find_package(benchmark REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(warplab-bench ${sources})
target_include_directories(warplab-bench SYSTEM PRIVATE "${CLI11_INCLUDE_DIR}")
target_link_libraries(warplab-bench PRIVATE warplab_core warplab_lessons benchmark::benchmark)
add_dependencies(warplab-bench warplab_emulator)
# It holds the scalar loops that are timed.
set_source_files_properties(emulator.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-tree-vectorize")
