#include "formats/io/encoding.hpp"

#include "core/arithmetic.hpp"
#include "platform/text.hpp"

#include <algorithm>
#include <cstdint>

namespace npcsim {
namespace {

const char* encoding_of(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
    if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
    if (bytes.size() >= 4 && bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return "UTF-16LE";
    if (bytes.size() >= 4 && bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return "UTF-16BE";
    return bytes.starts_with("\xef\xbb\xbf") || is_utf8(bytes) ? "UTF-8" : gbk_superset;
}

} // namespace

std::optional<std::string> transcode(std::string_view bytes, const char* from, const char* to) {
    std::string result;
    if (!platform::convert_text(bytes, from, to, result)) return std::nullopt;
    return result;
}

bool is_ascii(std::string_view bytes) {
    std::uint64_t all_bits = 0;
    for (; bytes.size() >= sizeof all_bits; bytes.remove_prefix(sizeof all_bits))
        all_bits |= load_little_endian(bytes.data());
    for (const char byte : bytes) all_bits |= static_cast<unsigned char>(byte);
    return (all_bits & 0x8080'8080'8080'8080) == 0;
}

bool is_utf8(std::string_view bytes) { return is_ascii(bytes) || transcode(bytes, "UTF-8", "UTF-16LE").has_value(); }

bool is_surely_utf8(std::string_view bytes) {
    if (is_ascii(bytes) || !is_utf8(bytes)) return false;
    const auto count = [&](unsigned low, unsigned high) {
        return std::count_if(bytes.begin(), bytes.end(),
                             [&](char c) { return static_cast<unsigned char>(c) - low <= high - low; });
    };
    const bool has_long_character = count(0xe0, 0xff) > 0;
    const bool is_latin_word = count('a', 'z') >= 2;
    const bool is_greek_or_cyrillic_word = count(0xce, 0xd1) >= 3;
    return has_long_character || is_latin_word || is_greek_or_cyrillic_word;
}

VerbatimText decode_verbatim(std::string bytes, const Origin& origin, const std::string& encoding,
                             std::string_view advice) {
    if (bytes.starts_with("PK\x03\x04")) fail(origin, "this is a workbook or a zip archive, where text was expected");
    if (bytes.starts_with("\xd0\xcf\x11\xe0"))
        fail(origin, "this is an old .xls workbook, or one with a password. Save it as a plain .xlsx, or as CSV.");
    // A byte order mark says more than an option that was written before the file was last saved.
    const bool has_mark =
        bytes.starts_with("\xef\xbb\xbf") || bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    const bool is_stated = !encoding.empty() && !has_mark;
    std::string used = is_stated ? encoding : encoding_of(bytes);
    if (used != "UTF-8" || !is_ascii(bytes)) {
        std::string text;
        if (!platform::convert_text(bytes, used.c_str(), "UTF-8", text)) {
            const auto line = static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n') + 1);
            if (is_stated) fail(origin.at(line), "this is not text in " + encoding + ". Correct the option encoding.");
            fail(origin.at(line), "this is not text in UTF-8, UTF-16 or GBK. Save it as UTF-8." + std::string(advice));
        }
        bytes = std::move(text);
    }
    if (bytes.find('\0') != std::string::npos) fail(origin, "this is a binary file, where a text file was expected");
    return {std::move(bytes), std::move(used)};
}

std::string_view without_file_marks(std::string_view text) {
    while (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    if (text.ends_with('\x1a')) text.remove_suffix(1); // the end-of-file mark of old DOS tools
    return text;
}

std::size_t line_end_length(std::string_view text) {
    // A "\r\n" that went through a Windows text stream once more is "\r\r\n".
    for (const std::string_view end : {"\n", "\r\n", "\r\r\n", "\r"}) {
        if (text.starts_with(end)) return end.size();
    }
    return 0;
}

void unify_line_ends(std::string& text) {
    if (text.find('\r') == std::string::npos) return;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size();) {
        const std::size_t length = text[i] == '\r' ? line_end_length(std::string_view(text).substr(i)) : 0;
        text[kept++] = length != 0 ? '\n' : text[i];
        i += std::max<std::size_t>(length, 1);
    }
    text.resize(kept);
}

std::string decode_text(std::string bytes, const Origin& origin) {
    std::string text = decode_verbatim(std::move(bytes), origin).text;
    if (const std::string_view body = without_file_marks(text); body.size() != text.size()) text = std::string(body);
    unify_line_ends(text);
    return text;
}

} // namespace npcsim
