# npcsim turns paths into text and back everywhere, and that text must be the same as on Linux: UTF-8, with forward
# slashes. Rather than leave that to every caller, the build uses a copy of libstdc++'s header for `path` with two edits.
find_file(path_header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(READ ${path_header} header)

function(edit_header old new)
  string(FIND "${header}" "${old}" place)
  if(place EQUAL -1)
    message(FATAL_ERROR "${path_header} lacks '${old}'. Adapt ${CMAKE_CURRENT_FUNCTION_LIST_FILE} to this compiler.")
  endif()
  string(REPLACE "${old}" "${new}" header "${header}")
  set(header "${header}" PARENT_SCOPE)
endfunction()

# GCC 12.2 writes a path as UTF-8, but reads it in the C locale's code page.
edit_header("struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "struct _UCvt : std::codecvt_utf8_utf16<wchar_t>")
# `generic_string` would not do, since it drops one of the two slashes of //server/share.
edit_header("path::string() const { return string<char>(); }"
  "path::string() const { auto __s = string<char>(); for (char& __c : __s) if (__c == 0x5c) __c = '/'; return __s; }")

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/libstdc++/bits/fs_path.h CONTENT "@header@" @ONLY)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/libstdc++)
