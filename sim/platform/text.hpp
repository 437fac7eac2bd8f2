#pragma once

// What each operating system does in its own way with text: code pages, terminals and the user's shell.

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace npcsim::platform {

/// Converts between two encodings, which are named as for iconv. Returns whether all of `bytes` was valid and could be
/// converted. If not, `result` has at least the lines before the fault.
bool convert_text(std::string_view bytes, const char* from, const char* to, std::string& result);

/// Whether the stream is a terminal that obeys escape codes.
bool is_terminal(std::FILE* stream);
/// Writes bytes as they are, except that a console shows them as UTF-8. Returns whether all were written.
bool write_bytes(std::FILE* stream, std::string_view bytes);

enum class Shell : std::uint8_t { posix, powershell };
/// The shell into which the user pastes commands.
Shell usual_shell();

} // namespace npcsim::platform
