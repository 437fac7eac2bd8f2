cmake_minimum_required(VERSION 3.25)
project(npcsim VERSION 0.1.0 DESCRIPTION "A deterministic simulator and replay tool for MMO NPC AI" LANGUAGES CXX)

option(NPCSIM_BUILD_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(NPCSIM_WITH_MPI "Let studies run under mpirun, if MPI is installed" ON)
option(NPCSIM_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(sim)
add_subdirectory(cli)

if(NPCSIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
