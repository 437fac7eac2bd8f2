# Each release's program must still compile as it was written, and pass its own checks.
file(GLOB programs CONFIGURE_DEPENDS */program.cpp)
foreach(program IN LISTS programs)
  cmake_path(GET program PARENT_PATH folder)
  cmake_path(GET folder FILENAME release)
  add_executable(npcsim_release_${release} ${program})
  target_link_libraries(npcsim_release_${release} PRIVATE npcsim::npcsim)
  target_compile_options(npcsim_release_${release} PRIVATE -O0)
  set_target_properties(npcsim_release_${release} PROPERTIES CXX_STANDARD 17 UNITY_BUILD OFF)
  add_test(NAME releases/${release}/program COMMAND npcsim_release_${release} WORKING_DIRECTORY ${folder})
endforeach()

add_executable(npcsim_saver EXCLUDE_FROM_ALL saver.cpp)
target_link_libraries(npcsim_saver PRIVATE npcsim::npcsim)
