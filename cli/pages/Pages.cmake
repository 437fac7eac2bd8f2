# Builds the pages' scripts and styles into the program. The scripts of a page share one scope, in this order.
foreach(page viewer report)
  file(GLOB ${page}_js CONFIGURE_DEPENDS pages/common/*.js pages/${page}/*.js)
  set(${page}_css ${CMAKE_CURRENT_LIST_DIR}/common/common.css ${CMAKE_CURRENT_LIST_DIR}/${page}/${page}.css)
endforeach()
if(NPCSIM_CHART_JS)
  set(chart_js ${NPCSIM_CHART_JS})
endif()

set(embed ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
foreach(bundle viewer_js viewer_css report_js report_css chart_js)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/embedded/${bundle}.cpp)
  add_custom_command(OUTPUT ${unit} DEPENDS ${embed} ${${bundle}} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${bundle} "-DFILES=${${bundle}}" -DOUTPUT=${unit} -P ${embed})
  set_source_files_properties(${unit} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  target_sources(npcsim PRIVATE ${unit})
endforeach()
