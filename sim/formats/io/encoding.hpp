#pragma once

#include "settings/diagnostics.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace npcsim {

/// GB18030 is the superset of GBK that Windows writes.
inline constexpr const char* gbk_superset = "GB18030";

/// Nothing if the bytes are not valid in `from`, or cannot be said in `to`.
std::optional<std::string> transcode(std::string_view bytes, const char* from, const char* to);

bool is_ascii(std::string_view bytes);
bool is_utf8(std::string_view bytes);

/// Short GBK text is often valid UTF-8 by accident: 猫 reads as "è". This tells whether valid UTF-8 shows
/// a sign of being meant.
bool is_surely_utf8(std::string_view bytes);

struct VerbatimText {
    std::string text;     // as UTF-8, with its byte order mark and its own line ends
    const char* encoding; // of the file
};

/// A text file in a form that can be changed and written back.
VerbatimText decode_verbatim(std::string bytes, const Origin& origin);
/// Verbatim text less the marks that Windows and DOS put before and after it.
std::string_view without_file_marks(std::string_view text);
/// The length of the line end that `text` starts with, or 0.
std::size_t line_end_length(std::string_view text);
void unify_line_ends(std::string& text);

/// A text file as UTF-8 with "\n" line ends, whether it was saved as UTF-8, UTF-16 or GBK, with or without
/// a byte order mark, and with any line ends.
std::string decode_text(std::string bytes, const Origin& origin);

} // namespace npcsim
