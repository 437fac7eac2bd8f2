#include "platform/text.hpp"

#include <iconv.h>
#include <unistd.h>

#include <memory>

namespace npcsim::platform {

bool convert_text(std::string_view bytes, const char* from, const char* to, std::string& result) {
    iconv_t opened = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return false;
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string input(bytes);
    result.assign(bytes.size() * 3 + 4, '\0');
    char* in = input.data();
    char* out = result.data();
    std::size_t in_left = input.size();
    std::size_t out_left = result.size();
    const bool whole = iconv(converter.get(), &in, &in_left, &out, &out_left) == 0;
    result.resize(result.size() - out_left);
    return whole;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool write_bytes(std::FILE* stream, std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
}

Shell usual_shell() { return Shell::posix; }

} // namespace npcsim::platform
