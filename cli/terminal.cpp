#include "terminal.hpp"

#include "core/error.hpp"
#include "formats/json.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace npcsim::cli {
namespace {

/// Calls `visit(bytes, code point)` for each character, with -1 for a byte that is not UTF-8.
void each_character(std::string_view text, auto&& visit) {
    while (!text.empty()) {
        utf8proc_int32_t code = -1;
        const auto length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
        const std::string_view bytes = text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1);
        visit(bytes, code);
        text.remove_prefix(bytes.size());
    }
}

/// These would turn the rest of a line round.
bool sets_direction(utf8proc_int32_t code) {
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

std::string printable(std::string_view text) {
    std::string result;
    each_character(text, [&](std::string_view bytes, utf8proc_int32_t code) {
        if (sets_direction(code)) result += fmt::format("\\u{:04x}", code);
        else if (code >= 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC) result += bytes;
        else result += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.back()));
    });
    return result;
}

std::size_t width_of(std::string_view text) {
    int width = 0;
    each_character(text, [&](std::string_view, utf8proc_int32_t code) { width += utf8proc_charwidth(code); });
    return static_cast<std::size_t>(width);
}

/// JSON lets the control characters above ASCII's stand, but a terminal obeys them.
std::string printable_json(std::string_view json) {
    std::string result;
    each_character(json, [&](std::string_view bytes, utf8proc_int32_t code) {
        if ((code >= 0x7f && code <= 0x9f) || sets_direction(code)) result += fmt::format("\\u{:04x}", code);
        else result += bytes;
    });
    return result;
}

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool takes_colour(std::FILE* stream) {
    if (!environment("NO_COLOR").empty()) return false;
    if (const std::string_view forced = environment("CLICOLOR_FORCE"); !forced.empty() && forced != "0") return true;
    return isatty(fileno(stream)) != 0 && environment("TERM") != "dumb";
}

std::string styled(std::string text, Style style, std::FILE* stream) {
    constexpr std::array codes{"", "1", "32", "1;33", "1;31"};
    if (style == Style::plain || !takes_colour(stream)) return text;
    return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(style)), text);
}

Style style_of_label(std::string_view label) {
    if (label == "error" || label == "internal fault") return Style::bad;
    return label == "warning" ? Style::caution : Style::heading;
}

bool is_silent = false;

void write(std::FILE* stream, std::string_view text) {
    if (!is_silent) static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

} // namespace

void print_line(std::string_view line, Style style) { write(stdout, styled(printable(line), style, stdout) + '\n'); }
void print_text(std::string_view text) {
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        print_line(line);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

void print_json(const Value& value) { write(stdout, printable_json(to_json(value)) + '\n'); }
void print_error_text(std::string_view text) { write(stderr, text); }

void report(std::string_view label, std::string_view message) {
    static_cast<void>(std::fflush(stdout));
    while (!message.empty()) {
        const std::string_view line = message.substr(0, message.find('\n'));
        write(stderr,
              fmt::format("{}: {}\n", styled(std::string(label), style_of_label(label), stderr), printable(line)));
        message.remove_prefix(std::min(line.size() + 1, message.size()));
    }
}

void report_warnings(const Diagnostics& diagnostics) {
    for (const std::string& warning : diagnostics.warnings()) report("warning", warning);
}

void fall_silent() { is_silent = true; }

bool has_fallen_silent() { return is_silent; }

void finish_output() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw InputError("cannot write to standard output: it is closed, or its disk is full");
}

std::string grouped(std::int64_t number) {
    std::string text = std::to_string(number);
    const std::size_t first_digit = number < 0 ? 1 : 0;
    for (std::size_t end = text.size(); end > first_digit + 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::string cell_text(const Value& value) {
    if (value.is_null()) return "-";
    return value.is<std::string>() ? value.text() : value.to_toml();
}

std::string number_text(const Value& value) {
    if (!value.is_number()) return cell_text(value);
    const double number = value.number();
    return value.is<std::int64_t>()                              ? grouped(value.integer())
           : std::abs(number) >= 1000 && std::abs(number) < 1e18 ? grouped(std::llround(number))
                                                                 : fmt::format("{:.4g}", number);
}

std::string counted(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

TextTable::TextTable(const std::vector<std::string>& headings) : rows_{headings} {
    for (std::string& heading : rows_.front()) {
        to_right_.push_back(heading.ends_with('>'));
        if (to_right_.back()) heading.pop_back();
    }
}

void TextTable::add(const std::vector<std::string>& row) {
    std::vector<std::string>& cells = rows_.emplace_back();
    for (const std::string& cell : row) cells.push_back(printable(cell));
}

std::string TextTable::text(std::string_view indent) const {
    std::string lines;
    std::vector<std::size_t> widths(to_right_.size());
    for (const auto& row : rows_) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
    }
    for (const auto& row : rows_) {
        std::string line(indent);
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - width_of(row[i]), ' ');
            line += to_right_[i] ? padding + row[i] : row[i] + padding;
            line += "  ";
        }
        lines += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return lines;
}

void TextTable::print(std::string_view indent) const {
    const std::string lines = text(indent);
    const std::size_t heading_end = lines.find('\n');
    print_line(lines.substr(0, heading_end), Style::heading);
    print_text(lines.substr(heading_end + 1));
}

} // namespace npcsim::cli
