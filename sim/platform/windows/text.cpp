#include "platform/text.hpp"

#include "platform/windows/win32.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstring>
#include <map>

namespace npcsim::platform {
namespace {

constexpr UINT utf16_little = 1200;
constexpr UINT utf16_big = 1201;
constexpr UINT gbk_page = 936;
constexpr UINT gb18030_page = 54936;

/// The number by which Windows knows an encoding, or 0.
UINT code_page_named(std::string_view given) {
    static const std::map<std::string, UINT> named{{"utf8", CP_UTF8},      {"utf16le", utf16_little},
                                                   {"utf16be", utf16_big}, {"gb18030", gb18030_page},
                                                   {"gbk", gbk_page},      {"gb2312", gbk_page},
                                                   {"euccn", gbk_page},    {"big5", 950},
                                                   {"uhc", 949},           {"euckr", 949},
                                                   {"johab", 1361},        {"shiftjis", 932},
                                                   {"sjis", 932},          {"windows31j", 932},
                                                   {"eucjp", 20932},       {"tis620", 874},
                                                   {"koi8r", 20866},       {"koi8u", 21866},
                                                   {"latin1", 28591},      {"latin2", 28592},
                                                   {"latin9", 28605},      {"ascii", 20127},
                                                   {"usascii", 20127},     {"macintosh", 10000}};
    std::string name;
    for (const unsigned char c : given) {
        if (c != '-' && c != '_') name += static_cast<char>(std::tolower(c));
    }
    UINT page = named.contains(name) ? named.at(name) : 0;
    for (const auto& [prefix, base] :
         {std::pair<std::string_view, UINT>{"cp", 0}, {"windows", 0}, {"ibm", 0}, {"ms", 0}, {"iso8859", 28590}}) {
        UINT number = 0;
        const char* end = name.data() + name.size();
        if (name.starts_with(prefix) && std::from_chars(name.data() + prefix.size(), end, number).ptr == end &&
            number > 0)
            page = base + number;
    }
    // Wine lacks GB18030, and has only its two-byte part.
    if (page == gb18030_page && IsValidCodePage(page) == 0) return gbk_page;
    // The lowest numbers stand for the computer's own code pages.
    return page == utf16_little || page == utf16_big || (page > CP_THREAD_ACP && IsValidCodePage(page) != 0) ? page : 0;
}

std::string with_pairs_swapped(std::string bytes) {
    for (std::size_t i = 1; i < bytes.size(); i += 2) std::swap(bytes[i - 1], bytes[i]);
    return bytes;
}

/// Appends the text of `bytes` to `text`, up to the first line that is not valid. Returns whether that was all of it.
bool decode(std::string_view bytes, UINT page, std::wstring& text) {
    if (page == utf16_big) return decode(with_pairs_swapped(std::string(bytes)), utf16_little, text);
    if (page == utf16_little) {
        text.resize(bytes.size() / 2);
        std::memcpy(text.data(), bytes.data(), text.size() * 2);
        return bytes.size() % 2 == 0;
    }
    while (!bytes.empty()) {
        const std::string_view line = bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1);
        const std::size_t start = text.size();
        const auto size = static_cast<int>(line.size());
        text.resize(start + line.size());
        text.resize(start + MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, line.data(), size, &text[start], size));
        if (text.size() == start) return false;
        bytes.remove_prefix(line.size());
    }
    return true;
}

/// Encodes `text` up to its first character that the code page lacks. Returns whether that was all of it.
bool encode(std::wstring_view text, UINT page, std::string& bytes) {
    if (page == utf16_little || page == utf16_big) {
        bytes.assign(reinterpret_cast<const char*>(text.data()), text.size() * 2);
        if (page == utf16_big) bytes = with_pairs_swapped(std::move(bytes));
        return true;
    }
    // Windows puts a similar character in place of a missing one, which shows when the bytes are read back.
    bytes = from_wide(text, page);
    const std::wstring back = to_wide(bytes, page);
    if (back == text) return true;
    bytes = from_wide({text.begin(), std::ranges::mismatch(text, back).in1}, page);
    return false;
}

/// Returns null unless the stream goes to a console.
HANDLE console_of(std::FILE* stream, DWORD& mode) {
    const int descriptor = _fileno(stream);
    return _isatty(descriptor) != 0 && GetConsoleMode(handle_of(descriptor), &mode) != 0 ? handle_of(descriptor)
                                                                                         : nullptr;
}

} // namespace

std::wstring to_wide(std::string_view text, UINT code_page) {
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    wide.resize(MultiByteToWideChar(code_page, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string from_wide(std::wstring_view text, UINT code_page) {
    const auto convert = [&](char* bytes, std::size_t size) {
        return WideCharToMultiByte(code_page, 0, text.data(), static_cast<int>(text.size()), bytes,
                                   static_cast<int>(size), nullptr, nullptr);
    };
    std::string bytes(convert(nullptr, 0), '\0');
    convert(bytes.data(), bytes.size());
    return bytes;
}

bool convert_text(std::string_view bytes, const char* from, const char* to, std::string& result) {
    const UINT from_page = code_page_named(from);
    const UINT to_page = code_page_named(to);
    if (from_page == 0 || to_page == 0) return false;
    std::wstring text;
    const bool is_valid = decode(bytes, from_page, text);
    return encode(text, to_page, result) && is_valid;
}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    HANDLE console = console_of(stream, mode);
    return console != nullptr && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool write_bytes(std::FILE* stream, std::string_view bytes) {
    DWORD mode = 0;
    if (HANDLE console = console_of(stream, mode)) {
        const std::wstring text = to_wide(bytes);
        DWORD written = 0;
        return text.empty() ||
               WriteConsoleW(console, text.data(), static_cast<DWORD>(text.size()), &written, nullptr) != 0;
    }
    // Windows buffers standard error if it is redirected.
    return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() &&
           (stream != stderr || std::fflush(stream) == 0);
}

Shell usual_shell() { return Shell::powershell; }

} // namespace npcsim::platform
