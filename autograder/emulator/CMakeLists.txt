# The emulator stands in for the CUDA runtime in a student's program. It uses nothing else of the kit.
add_library(warplab_emulator SHARED)

# warplab_emulator_part(NAME LEVEL PATTERN...) compiles the files as one part of the library. A student waits
# for this build, so only what runs for each instruction is optimised in full.
function(warplab_emulator_part name level)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(emulator_${name} OBJECT ${sources})
  set_target_properties(emulator_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(emulator_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" include)
  target_link_libraries(emulator_${name} PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
  # Contraction would change the rounding of emulated instructions.
  target_compile_options(emulator_${name} PRIVATE ${WARPLAB_WARNINGS} ${level} -Wno-psabi -ffp-contract=off
                                                  -fno-math-errno -fno-semantic-interposition)
endfunction()

# The longest to compile come first.
warplab_emulator_part(core "-O2;-ftree-vectorize" core/*.cpp observers/*.cpp memory/*.cpp)
warplab_emulator_part(runtime -Og runtime/*.cpp streams/*.cpp report/*.cpp trace/*.cpp)
warplab_emulator_part(arithmetic "-O2;-ftree-vectorize;-fpeel-loops" arithmetic/*.cpp)
warplab_emulator_part(loader -O1 parser/*.cpp loader/*.cpp)
warplab_emulator_part(model "-O2;-ftree-vectorize" model/*.cpp libraries/*.cpp)
# The linker keeps the first copy of a template that it meets, so the optimised objects lead.
target_link_libraries(warplab_emulator PRIVATE emulator_arithmetic emulator_core emulator_model emulator_loader
                                               emulator_runtime)

target_link_libraries(warplab_emulator PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(warplab_emulator PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" include)
set_target_properties(warplab_emulator PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/warplab")
