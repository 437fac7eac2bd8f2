find_package(Catch2 REQUIRED)
include(Catch)

# Where the tests and the benchmark find things. The shared folder is optional.
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH beside_project)
set(NPCSIM_SHARED_DIR ${beside_project}/shared CACHE PATH "Others' data that some tests read in place")
add_library(npcsim_test_support STATIC support/sandbox.cpp referee/referee.cpp)
target_include_directories(npcsim_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(npcsim_test_support PUBLIC npcsim_sim)
target_compile_definitions(npcsim_test_support PRIVATE
  NPCSIM_PROGRAM="$<TARGET_FILE:npcsim>" NPCSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" NPCSIM_SHARED_DIR="${NPCSIM_SHARED_DIR}")

# Worlds and files that the tests and the fuzzers make.
add_library(npcsim_test_worlds STATIC support/story.cpp support/random_world.cpp support/random_whole_ai.cpp
  support/random_open_model.cpp support/workbook.cpp support/zip.cpp)
target_link_libraries(npcsim_test_worlds PUBLIC npcsim_test_support PRIVATE ZLIB::ZLIB)
target_compile_options(npcsim_test_worlds PRIVATE -O0)

npcsim_sources(test_sources core formula space rules script ai engine settings formats metrics replay study import api cli)
add_executable(npcsim_tests ${test_sources} releases/releases_test.cpp)
target_link_libraries(npcsim_tests PRIVATE npcsim_test_worlds npcsim::npcsim PkgConfig::npcsim_zstd ZLIB::ZLIB)
add_dependencies(npcsim_tests npcsim)
# The time goes into the library that they call, so optimising the tests would only slow the build.
target_compile_options(npcsim_tests PRIVATE -O0)
if(NPCSIM_UNITY AND NOT CMAKE_UNITY_BUILD)
  set_target_properties(npcsim_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
endif()
target_precompile_headers(npcsim_tests PRIVATE support/catch.hpp support/sandbox.hpp support/story.hpp)
if(Catch2_VERSION VERSION_LESS 3)
  add_library(npcsim_test_main STATIC support/main.cpp)
  target_compile_options(npcsim_test_main PRIVATE -O0)
  target_link_libraries(npcsim_test_main PUBLIC Catch2::Catch2)
  target_link_libraries(npcsim_tests PRIVATE npcsim_test_main)
else()
  target_link_libraries(npcsim_tests PRIVATE Catch2::Catch2WithMain)
endif()
set(NPCSIM_TEST_SPEC "" CACHE STRING "Which tests ctest gets, as Catch2 would take it: ~[long]")
catch_discover_tests(npcsim_tests TEST_SPEC ${NPCSIM_TEST_SPEC} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")

add_subdirectory(fuzz)
add_subdirectory(pages)
add_subdirectory(releases)
if(NPCSIM_INSTALL)
  add_subdirectory(package)
endif()

add_executable(npcsim_floor bench/floor.cpp)
target_compile_options(npcsim_floor PRIVATE -O3 -w)
target_include_directories(npcsim_floor PRIVATE ${npcsim_xxhash_INCLUDE_DIRS})
set_target_properties(npcsim_floor PROPERTIES UNITY_BUILD OFF)

# `./dev cross` builds this for other machines. Here it only gets the warnings and the lint.
add_executable(npcsim_cross_driver EXCLUDE_FROM_ALL cross/driver.cpp)
target_link_libraries(npcsim_cross_driver PRIVATE npcsim_sim)

add_executable(npcsim_referee EXCLUDE_FROM_ALL referee/main.cpp)
target_link_libraries(npcsim_referee PRIVATE npcsim_test_support)
add_dependencies(npcsim_referee npcsim)

add_executable(npcsim_bench EXCLUDE_FROM_ALL bench/allocations.cpp bench/bench.cpp bench/combat.cpp
  bench/imported.cpp bench/recordings.cpp bench/studies.cpp bench/worlds.cpp
  bench/growth.cpp bench/growth_commands.cpp bench/growth_inputs.cpp bench/growth_loading.cpp bench/growth_rules.cpp)
target_link_libraries(npcsim_bench PRIVATE npcsim_test_worlds Boost::headers)
add_dependencies(npcsim_bench npcsim)
target_compile_definitions(npcsim_bench PRIVATE NPCSIM_FLOOR="$<TARGET_FILE:npcsim_floor>")

find_library(tcod_library tcod)
if(tcod_library)
  add_executable(npcsim_bench_paths EXCLUDE_FROM_ALL bench/paths.cpp)
  target_link_libraries(npcsim_bench_paths PRIVATE npcsim_test_support Boost::headers ${tcod_library})
  target_compile_options(npcsim_bench_paths PRIVATE -O3)
endif()
