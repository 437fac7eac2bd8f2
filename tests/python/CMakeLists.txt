# Each file is one test of ctest's, so that the files run side by side.
file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file IN LISTS python_tests)
  add_test(NAME python/${file} COMMAND Python::Interpreter -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_property(TEST python/${file} PROPERTY ENVIRONMENT
    NPCSIM=$<TARGET_FILE:npcsim> PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endforeach()
