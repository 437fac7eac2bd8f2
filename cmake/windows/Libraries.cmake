# The libraries of the Windows program, under the names that cmake/Dependencies.cmake gives them on Linux. Debian has
# only zlib for MinGW. The others are headers alone, or are built from the source packages that `./dev windows` fetches.
enable_language(C RC)
set(fetched ${PROJECT_SOURCE_DIR}/build/sources)
if(NOT EXISTS ${fetched}/onetbb)
  message(FATAL_ERROR "The libraries' sources are not in ${fetched}. Run ./dev windows.")
endif()

set(ZLIB_USE_STATIC_LIBS ON)
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)

set(npcsim_xxhash_INCLUDE_DIRS ${fetched}/include)
foreach(name Boost::headers cereal::cereal CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${fetched}/include)
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

# Builds the files that match some patterns, in the source package `package`, as the library `alias`.
function(npcsim_fetched_library package alias)
  cmake_parse_arguments(PARSE_ARGV 2 its "UNITY" "HEADERS;EXCEPT" "FILES;OPTIONS;DEFINITIONS")
  list(TRANSFORM its_FILES PREPEND ${fetched}/${package}/)
  file(GLOB files ${its_FILES})
  if(its_EXCEPT)
    list(FILTER files EXCLUDE REGEX "/(${its_EXCEPT})[.]c(pp)?$")
  endif()
  add_library(${package} STATIC ${files})
  add_library(${alias} ALIAS ${package})
  target_include_directories(${package} SYSTEM PUBLIC ${fetched}/${package}/${its_HEADERS} ${fetched}/include)
  target_compile_definitions(${package} PUBLIC ${its_DEFINITIONS})
  set_target_properties(${package} PROPERTIES COMPILE_OPTIONS "-w;-ffp-contract=off;${its_OPTIONS}" CXX_STANDARD 17
    UNITY_BUILD ${its_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Lua assumes that Windows cannot print or read hexadecimal floats, and its own code for them does less than MinGW's.
npcsim_fetched_library(lua5.4 PkgConfig::npcsim_lua HEADERS src FILES src/l*.c EXCEPT "luac?|linit|loadlib|l(io|os|db)lib"
  OPTIONS -O2 "-Dlua_number2strx(L,b,size,f,n)=snprintf(b,size,f,n)" "-Dlua_strx2number(s,end)=strtod(s,end)")
npcsim_fetched_library(libzstd PkgConfig::npcsim_zstd HEADERS lib FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c
  OPTIONS -O2 -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -DDYNAMIC_BMI2=0)
npcsim_fetched_library(utf8proc PkgConfig::npcsim_utf8proc HEADERS . FILES utf8proc.c DEFINITIONS UTF8PROC_STATIC OPTIONS -O1)
npcsim_fetched_library(pugixml pugixml::pugixml HEADERS src FILES src/pugixml.cpp DEFINITIONS PUGIXML_NO_XPATH OPTIONS -O1)
npcsim_fetched_library(yaml-cpp PkgConfig::npcsim_yaml UNITY HEADERS include FILES src/*.cpp
  EXCEPT "binary|convert|emit.*|memory|node.*|ostream_wrapper|parse" DEFINITIONS YAML_CPP_STATIC_DEFINE OPTIONS -O1)
npcsim_fetched_library(onetbb TBB::tbb UNITY HEADERS include FILES src/tbb/*.cpp EXCEPT parallel_pipeline
  OPTIONS -O1 -mrtm -mwaitpkg -flifetime-dse=1 -D__TBB_BUILD -D__TBB_DYNAMIC_LOAD_ENABLED=0 -D__TBB_SOURCE_DIRECTLY_INCLUDED=1)

# libzip must ask the compiler what the system has, so it gets its own build.
block()
  set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  foreach(part BUILD_SHARED_LIBS BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC LIBZIP_DO_INSTALL ENABLE_BZIP2 ENABLE_LZMA
               ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_WINDOWS_CRYPTO)
    set(${part} OFF)
  endforeach()
  add_subdirectory(${fetched}/libzip libzip EXCLUDE_FROM_ALL SYSTEM)
  set_target_properties(zip PROPERTIES COMPILE_OPTIONS "-w;-O1")
  add_library(PkgConfig::npcsim_libzip ALIAS zip)
endblock()
