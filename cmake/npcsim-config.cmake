# Gives the target npcsim::npcsim.
include(${CMAKE_CURRENT_LIST_DIR}/npcsim-targets.cmake)
