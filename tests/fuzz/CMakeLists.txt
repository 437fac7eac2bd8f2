if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

npcsim_sources(fuzz_sources .)
add_executable(npcsim_fuzz EXCLUDE_FROM_ALL ${fuzz_sources})
target_link_libraries(npcsim_fuzz PRIVATE npcsim_test_worlds)
target_link_options(npcsim_fuzz PRIVATE -fsanitize=fuzzer)

option(NPCSIM_FUZZ "Guide libFuzzer through the libraries; the sanitize preset sets this" OFF)
if(NPCSIM_FUZZ)
  # Only the libraries are optimised, since the time goes into them. Parsers compare with words and magic numbers.
  target_compile_options(npcsim_engine PRIVATE -O1 -fsanitize-coverage=inline-8bit-counters,pc-table)
  foreach(parsers IN ITEMS npcsim_io npcsim_sim)
    target_compile_options(${parsers} PRIVATE -O1 -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
  endforeach()
endif()
