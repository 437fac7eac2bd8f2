#pragma once

// Character encodings, byte order marks and line ends of the text files that users bring.

#include "settings/diagnostics.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace npcsim {

/// GB18030 is the superset of GBK that Windows writes.
inline constexpr const char* gbk_superset = "GB18030";

/// Returns nothing if the bytes are not valid in `from`, or cannot be written in `to`.
std::optional<std::string> transcode(std::string_view bytes, const char* from, const char* to);

bool is_ascii(std::string_view bytes);
bool is_utf8(std::string_view bytes);

/// Short GBK text is often valid UTF-8 by accident: 猫 reads as "è". Returns whether the bytes are valid UTF-8 and also
/// look like real text in it.
bool is_surely_utf8(std::string_view bytes);

struct VerbatimText {
    std::string text;     // as UTF-8, with its byte order mark and its own line ends
    std::string encoding; // the encoding that the file had
};

/// Decodes a text file without changing anything else, so that it can be edited and written back. Unless `encoding`
/// names one, the file may be in UTF-8, UTF-16 or GBK. `advice` ends the message if it is in none of them.
VerbatimText decode_verbatim(std::string bytes, const Origin& origin, const std::string& encoding = "",
                             std::string_view advice = "");
/// Strips the byte order mark and the DOS end-of-file mark from verbatim text.
std::string_view without_file_marks(std::string_view text);
/// The length of the line end that `text` starts with, or 0.
std::size_t line_end_length(std::string_view text);
void unify_line_ends(std::string& text);

/// Decodes a text file to UTF-8 with "\n" line ends. The file may be UTF-8, UTF-16 or GBK, with or without a byte order
/// mark, and with any line ends.
std::string decode_text(std::string bytes, const Origin& origin);

} // namespace npcsim
