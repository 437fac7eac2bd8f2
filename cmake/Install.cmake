# What `cmake --install` puts where. Every path is relative, so the installed tree can be moved.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/npcsim)
install(TARGETS npcsim_library EXPORT npcsim)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT npcsim NAMESPACE npcsim:: FILE npcsim-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(npcsim-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/npcsim-config.cmake ${PROJECT_BINARY_DIR}/npcsim-config-version.cmake DESTINATION ${package_folder})

if(NOT NPCSIM_BUILD_PROGRAM)
  return()
endif()

install(TARGETS npcsim)
if(TARGET npcsim_mpi)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE to_libraries)
  set_property(TARGET npcsim APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_libraries}/npcsim)
  install(TARGETS npcsim_mpi DESTINATION ${CMAKE_INSTALL_LIBDIR}/npcsim COMPONENT mpi)
endif()

set(data ${CMAKE_INSTALL_DATADIR})
install(DIRECTORY scenarios DESTINATION ${data}/npcsim)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES README.md LICENSE TYPE DOC)

# The program prints these from its own commands' definitions.
if(NOT CMAKE_CROSSCOMPILING)
  set(printed ${PROJECT_BINARY_DIR}/cli)
  install(FILES ${printed}/npcsim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${printed}/npcsim.bash DESTINATION ${data}/bash-completion/completions RENAME npcsim)
  install(FILES ${printed}/npcsim.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _npcsim)
  install(FILES ${printed}/npcsim.fish DESTINATION ${data}/fish/vendor_completions.d)
endif()
