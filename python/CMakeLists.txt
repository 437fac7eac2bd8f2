# Builds the package into the folder `npcsim` here, so that this build folder can go on PYTHONPATH.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module GLOBAL)
find_package(pybind11 2.10 REQUIRED CONFIG)
set(package ${CMAKE_CURRENT_BINARY_DIR}/npcsim)

# The module has its own copy of the simulator and of api/, so a wheel needs no libnpcsim.
Python_add_library(npcsim_python MODULE WITH_SOABI $<TARGET_OBJECTS:npcsim_library>)
npcsim_add_unit(npcsim_python native)
npcsim_optimise_lightly(npcsim_python)
target_include_directories(npcsim_python PRIVATE ${PROJECT_SOURCE_DIR}/api ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(npcsim_python PRIVATE npcsim_sim pybind11::headers Threads::Threads)
target_link_options(npcsim_python PRIVATE
  $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map>)
set_target_properties(npcsim_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB python_files CONFIGURE_DEPENDS npcsim/*.py npcsim/*.pyi npcsim/py.typed)
foreach(file IN LISTS python_files)
  cmake_path(GET file FILENAME name)
  add_custom_command(OUTPUT ${package}/${name} DEPENDS ${file} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${file} ${package}/${name})
  list(APPEND copies ${package}/${name})
endforeach()
add_custom_target(npcsim_python_files DEPENDS ${copies})
add_dependencies(npcsim_python npcsim_python_files)
