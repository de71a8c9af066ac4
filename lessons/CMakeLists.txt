# Every folder with a lesson.yaml is a lesson. The program loads each as a module, and for the tests and
# benchmarks, linking warplab_lessons registers them all.
add_library(warplab_lessons INTERFACE)
warplab_lesson_folders(folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/entry\\.cpp$") # The entry belongs to the worker alone.
  add_library(lesson_${folder} OBJECT ${sources})
  target_link_libraries(lesson_${folder} PUBLIC warplab_settings)
  # The CPU baselines are timed, so they are built at -O3 whatever the build type.
  target_compile_options(lesson_${folder} PRIVATE -O3 -fno-math-errno)
  warplab_module(${folder} lesson_${folder})
  target_link_libraries(warplab_lessons INTERFACE lesson_${folder} $<TARGET_OBJECTS:lesson_${folder}>)
endforeach()
