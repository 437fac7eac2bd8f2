#pragma once

// Results go to standard output; notes, warnings and errors to standard error. All text is made printable
// on its way, since names come from files and could hold escape codes.

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace npcsim::cli {

/// Shown only on a terminal, or with CLICOLOR_FORCE, and never with NO_COLOR.
enum class Style : std::uint8_t { plain, heading, good, caution, bad };

void print_line(std::string_view line = "", Style style = Style::plain);
/// Lines, each with its line end.
void print_text(std::string_view text);
void print_json(const Value& value);
void print_error_text(std::string_view text);
/// Each line of `message` after "`label`: ".
void report(std::string_view label, std::string_view message);
void report_warnings(const Diagnostics& diagnostics);

/// From now on nothing is printed. Under MPI, all ranks but the first do this.
void fall_silent();
bool has_fallen_silent();
/// Throws InputError if standard output did not take everything.
void finish_output();

/// "12,345".
std::string grouped(std::int64_t number);
/// A value in a table: text without quotes, and a dash for none.
std::string cell_text(const Value& value);
/// The same for a metric: "12,345", "0.4321".
std::string number_text(const Value& value);
/// "1 tick", "2 ticks".
std::string counted(std::int64_t number, std::string_view noun);

/// Columns that line up in a terminal, where a Chinese character is two cells wide.
class TextTable {
public:
    /// A heading that ends in '>' puts its column to the right.
    explicit TextTable(const std::vector<std::string>& headings);

    void add(const std::vector<std::string>& row);
    [[nodiscard]] std::string text(std::string_view indent = "") const;
    void print(std::string_view indent = "") const;

private:
    std::vector<bool> to_right_;
    std::vector<std::vector<std::string>> rows_;
};

} // namespace npcsim::cli
