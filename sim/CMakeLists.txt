# All that depends on the operating system.
add_library(npcsim_platform STATIC platform/huge_pages.cpp)
target_include_directories(npcsim_platform PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
if(WIN32)
  npcsim_add_unit(npcsim_platform platform/windows)
else()
  npcsim_add_unit(npcsim_platform platform/posix)
  target_link_libraries(npcsim_platform PRIVATE Iconv::Iconv Threads::Threads ${CMAKE_DL_LIBS})
endif()

# The simulation itself: no file, clock or thread, no float outside formula/ and script/, and no library but Lua and xxHash's header.
add_library(npcsim_engine STATIC)
# A tick runs through many small files. As one unit they inline into each other.
npcsim_add_unit(npcsim_engine core formula space content world rules script ai engine)
target_include_directories(npcsim_engine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(npcsim_engine SYSTEM PUBLIC ${npcsim_xxhash_INCLUDE_DIRS})
target_link_libraries(npcsim_engine PRIVATE npcsim_platform PkgConfig::npcsim_lua)
target_compile_options(npcsim_engine PRIVATE $<$<CONFIG:Release>:-O3>
  $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300 --param=max-inline-insns-auto=60>)

# All that feeds the simulation and reads it.
add_library(npcsim_io STATIC)
npcsim_add_unit(npcsim_io settings)
npcsim_add_unit(npcsim_io formats)
npcsim_add_unit(npcsim_io metrics replay study)
target_link_libraries(npcsim_io
  PUBLIC npcsim_engine npcsim_platform fmt::fmt
  PRIVATE Boost::headers cereal::cereal nlohmann_json::nlohmann_json PkgConfig::npcsim_libzip
          PkgConfig::npcsim_utf8proc PkgConfig::npcsim_zstd pugixml::pugixml TBB::tbb Threads::Threads tomlplusplus::tomlplusplus ZLIB::ZLIB)

# The jobs, and with them all of sim/.
add_library(npcsim_sim STATIC)
npcsim_add_unit(npcsim_sim import)
npcsim_add_unit(npcsim_sim ops)
foreach(template ruleset.toml duel.toml players.csv)
  string(MAKE_C_IDENTIFIER ${template} name)
  npcsim_embed(npcsim_sim npcsim::embedded ${name} ${CMAKE_CURRENT_SOURCE_DIR}/import/templates/${template})
endforeach()
target_link_libraries(npcsim_sim PUBLIC npcsim_io PRIVATE Boost::headers PkgConfig::npcsim_utf8proc PkgConfig::npcsim_yaml ZLIB::ZLIB)
npcsim_optimise_lightly(npcsim_sim)
