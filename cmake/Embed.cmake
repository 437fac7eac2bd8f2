# Writes to OUTPUT a function called SPACE::NAME that gives the text of FILES, one after another. Run it with `cmake -P`.
set(bytes "")
foreach(file IN LISTS FILES)
  file(STRINGS ${file} closing REGEX "</[sS][cC][rR][iI][pP][tT]|</[sS][tT][yY][lL][eE]|<!--")
  if(closing)
    message(FATAL_ERROR "${file} has text that would end its element in a page")
  endif()
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${hex}0a")
  string(APPEND bytes "${characters}\n")
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>
namespace ${SPACE} {
std::string_view ${NAME}() {
    static const char bytes[] = {${bytes}0};
    return {bytes, sizeof bytes - 1};
}
}
")
