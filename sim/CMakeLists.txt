# The simulation itself: no file, clock or thread, no float outside script/, and no library but Lua and xxHash's header.
npcsim_sources(engine_sources core space content world script rules ai engine)
add_library(npcsim_engine STATIC ${engine_sources})
target_include_directories(npcsim_engine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(npcsim_engine SYSTEM PUBLIC ${npcsim_xxhash_INCLUDE_DIRS})
target_link_libraries(npcsim_engine PRIVATE PkgConfig::npcsim_lua)
# A tick runs through many small files. As one unit they inline into each other.
set_target_properties(npcsim_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(npcsim_engine PRIVATE $<$<CONFIG:Release>:-O3>
  $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300 --param=max-inline-insns-auto=60>)

# All that feeds it and reads it.
npcsim_sources(io_sources settings formats metrics replay)
add_library(npcsim_io STATIC ${io_sources})
target_link_libraries(npcsim_io
  PUBLIC npcsim_engine fmt::fmt
  PRIVATE cereal::cereal Iconv::Iconv nlohmann_json::nlohmann_json PkgConfig::npcsim_libzip PkgConfig::npcsim_zstd
          pugixml::pugixml Threads::Threads tomlplusplus::tomlplusplus ZLIB::ZLIB)
target_precompile_headers(npcsim_io PRIVATE ${NPCSIM_COMMON_HEADERS})

# All of sim/. Only the program has studies, so that embedding needs neither Boost nor oneTBB.
if(NPCSIM_BUILD_PROGRAM)
  npcsim_sources(study_sources study)
  add_library(npcsim_sim STATIC ${study_sources})
  target_link_libraries(npcsim_sim PUBLIC npcsim_io PRIVATE Boost::headers TBB::tbb)
  target_precompile_headers(npcsim_sim PRIVATE ${NPCSIM_COMMON_HEADERS})
endif()
