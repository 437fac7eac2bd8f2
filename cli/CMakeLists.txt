add_executable(npcsim main.cpp)
npcsim_add_unit(npcsim commands text pages watch)
npcsim_add_unit(npcsim options)
npcsim_optimise_lightly(npcsim)
target_include_directories(npcsim PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(npcsim PRIVATE NPCSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(npcsim PRIVATE npcsim_sim CLI11::CLI11)
set_target_properties(npcsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
include(pages/Pages.cmake)
npcsim_embed(npcsim npcsim::cli::embedded live_js ${CMAKE_CURRENT_SOURCE_DIR}/pages/live/live.js)

if(WIN32)
  target_sources(npcsim PRIVATE ${PROJECT_SOURCE_DIR}/sim/platform/windows/npcsim.rc)
  add_custom_target(npcsim_zip VERBATIM COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:npcsim>
    -DFOLDER=${PROJECT_BINARY_DIR}/npcsim-${PROJECT_VERSION}-windows -P ${PROJECT_SOURCE_DIR}/cmake/windows/Zip.cmake)
endif()

if(NPCSIM_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET npcsim POST_BUILD
    BYPRODUCTS npcsim.1 npcsim.bash npcsim.zsh npcsim.fish
    COMMAND npcsim manual > npcsim.1
    COMMAND npcsim completions bash > npcsim.bash
    COMMAND npcsim completions zsh > npcsim.zsh
    COMMAND npcsim completions fish > npcsim.fish)
endif()

# A module of its own, so that the program starts without MPI unless a launcher asks for it.
if(MPI_CXX_FOUND)
  add_library(npcsim_mpi MODULE mpi/bridge.cpp)
  target_include_directories(npcsim_mpi PRIVATE ${PROJECT_SOURCE_DIR}/sim)
  target_include_directories(npcsim_mpi SYSTEM PRIVATE ${npcsim_xxhash_INCLUDE_DIRS})
  target_link_libraries(npcsim_mpi PRIVATE MPI::MPI_CXX)
  set_target_properties(npcsim_mpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} CXX_VISIBILITY_PRESET default)
  set_target_properties(npcsim PROPERTIES BUILD_RPATH $ORIGIN)
  add_dependencies(npcsim npcsim_mpi)
endif()
