if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

npcsim_sources(fuzz_sources .)
# What the library reads beyond sim/. The library does not export it, so it is compiled again.
set(readers api/commands.cpp api/conversions.cpp api/event.cpp api/saved_world.cpp api/simulation.cpp
  api/stepped_world.cpp)
list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/)
add_library(npcsim_fuzz_readers OBJECT EXCLUDE_FROM_ALL ${readers})
target_include_directories(npcsim_fuzz_readers PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/api)
target_link_libraries(npcsim_fuzz_readers PUBLIC npcsim_sim ZLIB::ZLIB)

add_executable(npcsim_fuzz EXCLUDE_FROM_ALL ${fuzz_sources})
target_link_libraries(npcsim_fuzz PRIVATE npcsim_fuzz_readers npcsim_test_worlds)
target_link_options(npcsim_fuzz PRIVATE -fsanitize=fuzzer)

option(NPCSIM_FUZZ "Guide libFuzzer through the libraries; the sanitize preset sets this" OFF)
if(NPCSIM_FUZZ)
  # Only the libraries are optimised, since the time goes into them. Parsers compare with words and magic numbers.
  target_compile_options(npcsim_engine PRIVATE -O1 -fsanitize-coverage=inline-8bit-counters,pc-table)
  foreach(parsers IN ITEMS npcsim_io npcsim_sim npcsim_fuzz_readers)
    target_compile_options(${parsers} PRIVATE -O1 -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
  endforeach()
endif()
