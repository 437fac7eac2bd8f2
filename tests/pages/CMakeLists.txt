# These drive the pages in Chromium and Firefox. `./dev test` installs what they need; without that they are skipped.
file(GLOB page_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.js)
foreach(file IN LISTS page_tests)
  add_test(NAME pages/${file} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND sh -c "test -d node_modules || { echo 'run npm ci in tests/pages'; exit 77; }; exec node ${file}")
  set_tests_properties(pages/${file} PROPERTIES ENVIRONMENT NPCSIM=$<TARGET_FILE:npcsim> SKIP_RETURN_CODE 77)
endforeach()
