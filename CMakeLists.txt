cmake_minimum_required(VERSION 3.25)
project(npcsim VERSION 0.1.0 DESCRIPTION "A deterministic simulator and replay tool for MMO NPC AI" LANGUAGES CXX)

# Inside another project, only the library is built.
option(NPCSIM_BUILD_PROGRAM "Build the npcsim command" ${PROJECT_IS_TOP_LEVEL})
option(NPCSIM_BUILD_TESTS "Build the tests and the benchmark, with the program" ${PROJECT_IS_TOP_LEVEL})
option(NPCSIM_INSTALL "Add the rules that install npcsim" ${PROJECT_IS_TOP_LEVEL})
option(NPCSIM_WITH_MPI "Let studies run under mpirun, if MPI is installed" ON)
option(NPCSIM_UNITY "Compile the sources in a few large units, which is quickest from nothing" ON)
option(NPCSIM_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(sim)
add_subdirectory(api)
if(NPCSIM_BUILD_PROGRAM)
  add_subdirectory(cli)
endif()

if(NPCSIM_INSTALL)
  include(cmake/Install.cmake)
endif()
if(NPCSIM_INSTALL AND NPCSIM_BUILD_PROGRAM AND PROJECT_IS_TOP_LEVEL)
  include(cmake/Packages.cmake)
endif()

if(NPCSIM_BUILD_PROGRAM AND NPCSIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
