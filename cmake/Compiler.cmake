set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The same objects go into the program and the shared library. Hidden symbols inline as freely as a program's.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# A fused multiply-add rounds differently, and only some processors have it, so formulas would depend on the machine.
add_compile_options(-ffp-contract=off)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                    -Wnon-virtual-dtor)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 and 13 raise these falsely inside std::string and std::variant (GCC bugs 105329 and 80635).
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-maybe-uninitialized)
endif()
if(NPCSIM_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

# The sources in some folders. A new file needs no entry anywhere.
function(npcsim_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Adds the sources in some folders to a target. With NPCSIM_UNITY they compile as one unit, so that each header is read
# and each template is instantiated once. Without it each file compiles by itself, on precompiled library headers.
function(npcsim_add_unit target)
  npcsim_sources(sources ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  string(MAKE_C_IDENTIFIER ${ARGV1} unit)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${NPCSIM_UNITY} UNITY_BUILD_MODE GROUP)
  if(NOT NPCSIM_UNITY)
    target_precompile_headers(${target} PRIVATE <algorithm> <deque> <filesystem> <functional> <map> <memory> <optional>
                              <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h>)
  endif()
endfunction()

# For code that only passes work on. Optimising it fully would slow the build, and not speed up a run.
function(npcsim_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endfunction()

# Gives a target the function `space::name()`, which returns the text of some files.
function(npcsim_embed target space name)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  add_custom_command(OUTPUT ${unit} DEPENDS ${script} ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSPACE=${space} -DNAME=${name} "-DFILES=${ARGN}" -DOUTPUT=${unit} -P ${script})
  set_source_files_properties(${unit} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${unit})
endfunction()
