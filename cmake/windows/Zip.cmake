# Packs the Windows program as FOLDER.zip. Run it with `cmake -DPROGRAM=npcsim.exe -DFOLDER=... -P`.
cmake_minimum_required(VERSION 3.25)
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
file(REMOVE_RECURSE ${FOLDER})
file(COPY ${PROGRAM} ${root}/README.md ${root}/LICENSE ${root}/docs ${root}/examples ${root}/scenarios DESTINATION ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER}/licences)

foreach(package libzip libzstd lua5.4 onetbb pugixml utf8proc yaml-cpp)
  file(COPY_FILE ${root}/build/sources/${package}/debian/copyright ${FOLDER}/licences/${package}.txt)
endforeach()
# Debian's libboost-dev only depends on the package that has the headers.
file(GLOB boost RELATIVE /usr/share/doc /usr/share/doc/libboost1.*[0-9]-dev)
foreach(package ${boost} gcc-mingw-w64-base libcereal-dev libcli11-dev libfmt-dev libjs-chart.js libtomlplusplus-dev
                libxxhash-dev libz-mingw-w64-dev mingw-w64-common nlohmann-json3-dev)
  string(REGEX REPLACE "-(base|common|dev)$" "" name ${package})
  file(COPY_FILE /usr/share/doc/${package}/copyright ${FOLDER}/licences/${name}.txt)
endforeach()
# Debian's copyright files refer to these texts, and do not repeat them.
file(COPY /usr/share/common-licenses DESTINATION ${FOLDER}/licences PATTERN GFDL EXCLUDE PATTERN GPL EXCLUDE PATTERN LGPL EXCLUDE)

cmake_path(GET FOLDER FILENAME name)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${name}.zip --format=zip ${name} WORKING_DIRECTORY ${FOLDER}/..
  COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${FOLDER})
