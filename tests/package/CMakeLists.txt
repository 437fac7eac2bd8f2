foreach(way installed fetched)
  add_test(NAME package/${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  # A library built with a sanitizer only links with a program that is.
  set_property(TEST package/${way} PROPERTY ENVIRONMENT CMAKE=${CMAKE_COMMAND} "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
    CXX=${CMAKE_CXX_COMPILER} "CXXFLAGS=${CMAKE_CXX_FLAGS}")
endforeach()
