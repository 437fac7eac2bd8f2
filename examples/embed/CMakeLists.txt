cmake_minimum_required(VERSION 3.25)
project(ambush LANGUAGES CXX)

set(NPCSIM_GIT_URL "" CACHE STRING "Where to fetch npcsim from. Empty: use an installed one.")
set(NPCSIM_GIT_TAG HEAD CACHE STRING "The tag or commit to fetch")

if(NPCSIM_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(npcsim GIT_REPOSITORY ${NPCSIM_GIT_URL} GIT_TAG ${NPCSIM_GIT_TAG})
  FetchContent_MakeAvailable(npcsim)
else()
  find_package(npcsim 0.1 REQUIRED)
endif()

add_executable(ambush main.cpp)
target_link_libraries(ambush PRIVATE npcsim::npcsim)
