# Builds the pages' scripts and styles into the program. The scripts of a page share one scope, in this order.
foreach(page viewer report)
  file(GLOB ${page}_js CONFIGURE_DEPENDS pages/common/*.js pages/${page}/*.js)
  set(${page}_css ${CMAKE_CURRENT_LIST_DIR}/common/common.css ${CMAKE_CURRENT_LIST_DIR}/${page}/${page}.css)
endforeach()
if(NPCSIM_CHART_JS)
  set(chart_js ${NPCSIM_CHART_JS})
endif()

foreach(bundle viewer_js viewer_css report_js report_css chart_js)
  npcsim_embed(npcsim npcsim::cli::embedded ${bundle} ${${bundle}})
endforeach()
