# Always shared: a program that uses it then needs none of its libraries to build, and cannot clash with its insides.
add_library(npcsim_library SHARED)
npcsim_add_unit(npcsim_library .)
npcsim_optimise_lightly(npcsim_library)
add_library(npcsim::npcsim ALIAS npcsim_library)
target_include_directories(npcsim_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(npcsim_library INTERFACE cxx_std_17)
target_compile_definitions(npcsim_library PRIVATE NPCSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(npcsim_library PRIVATE npcsim_sim)
target_link_options(npcsim_library PRIVATE
  $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map>)
# A minor release may add members to the API's structs, so it has a soname of its own.
set_target_properties(npcsim_library PROPERTIES
  OUTPUT_NAME npcsim EXPORT_NAME npcsim CXX_VISIBILITY_PRESET default
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
