#pragma once

// Results go to standard output; notes, warnings and errors to standard error. All text is made printable
// on its way, since names come from files and could hold escape codes.

#include "formats/output/text_table.hpp"
#include "settings/value.hpp"

#include <string>
#include <string_view>

namespace npcsim::cli {

/// Shown only on a terminal, or with CLICOLOR_FORCE, and never with NO_COLOR.
enum class Style : std::uint8_t { plain, heading, good, caution, bad };

void print_line(std::string_view line = "", Style style = Style::plain);
/// Lines, each with its line end.
void print_text(std::string_view text);
void print_table(const TextTable& table);
void print_json(const Value& value);
void print_error_text(std::string_view text);
/// Each line of `message` after "`label`: ".
void report(std::string_view label, std::string_view message);

/// From now on nothing is printed. Under MPI, all ranks but the first do this.
void mute_output();
bool is_output_muted();
/// Throws InputError if standard output did not take everything.
void finish_output();

} // namespace npcsim::cli
