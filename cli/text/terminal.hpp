#pragma once

// Results go to standard output; notes, warnings and errors go to standard error. All text is made printable first,
// since names come from files and could hold a terminal's escape codes.

#include "formats/output/text_table.hpp"
#include "settings/value.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace npcsim::cli {

/// A style is shown only on a terminal or with CLICOLOR_FORCE, and never with NO_COLOR.
enum class Style : std::uint8_t { plain, heading, good, caution, bad };

void print_line(std::string_view line = "", Style style = Style::plain);
/// Prints text that may have several lines.
void print_text(std::string_view text);
void print_table(const TextTable& table);
void print_json(const Value& value);
/// Prints a piece of a JSON text. The piece must not end within a string.
void print_json_piece(const std::string& json);
void print_error_text(std::string_view text);
/// Prints each line of `message` to standard error, after "`label`: ".
void report(std::string_view label, std::string_view message);

/// An output's name in a message: its path, or "to standard output".
std::string output_text(const std::filesystem::path& output);

/// From now on, text for people goes to standard error, because an output has standard output. JSON stays where it is.
void print_text_to_standard_error();
/// As `report`, but it leaves standard output alone, which another thread may be stuck on.
void report_at_once(std::string_view label, std::string_view message);

/// From now on nothing is printed. Under MPI, all ranks but the first do this.
void mute_output();
bool is_output_muted();
/// Throws InputError if standard output did not take everything.
void finish_output();

} // namespace npcsim::cli
