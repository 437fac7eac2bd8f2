# `cpack` makes npcsim's Debian package. The MPI module gets one of its own, so that only clusters install MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The npcsim authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_MAIN_PACKAGE_NAME npcsim)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "The npcsim command, its C++ library, its manual and the bundled scenarios.")

if(TARGET npcsim_mpi)
  set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS npcsim-mpi)
  set(CPACK_DEBIAN_MPI_PACKAGE_NAME npcsim-mpi)
  set(CPACK_DEBIAN_MPI_DESCRIPTION "The module by which npcsim's studies run under mpirun.")
  set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "npcsim (= ${PROJECT_VERSION})")
  set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS openmpi-bin)
endif()

include(CPack)
