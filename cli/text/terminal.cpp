#include "text/terminal.hpp"

#include "core/error.hpp"
#include "formats/io/files.hpp"
#include "formats/io/json.hpp"
#include "formats/output/printable.hpp"
#include "platform/text.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace npcsim::cli {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool takes_colour(std::FILE* stream) {
    if (!environment("NO_COLOR").empty()) return false;
    if (const std::string_view forced = environment("CLICOLOR_FORCE"); !forced.empty() && forced != "0") return true;
    return platform::is_terminal(stream) && environment("TERM") != "dumb";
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

std::atomic<bool> is_silent = false;
bool text_goes_to_standard_error = false;

void write(std::FILE* stream, std::string_view text) {
    if (!is_silent) platform::write_bytes(stream, text);
}

} // namespace

void print_line(std::string_view line, Style style) {
    std::FILE* stream = text_goes_to_standard_error ? stderr : stdout;
    write(stream, styled(printable(line), style, stream) + '\n');
}

void print_text(std::string_view text) {
    for (const std::string_view line : split_lines(text)) print_line(line);
}

void print_json(const Value& value) { write(stdout, printable_json(to_json(value)) + '\n'); }
void print_json_piece(const std::string& json) { write(stdout, printable_json(json)); }

void print_error_text(std::string_view text) { write(stderr, text); }

void report(std::string_view label, std::string_view message) {
    static_cast<void>(std::fflush(stdout));
    report_at_once(label, message);
}

void report_at_once(std::string_view label, std::string_view message) {
    for (const std::string_view line : split_lines(message)) {
        write(stderr,
              fmt::format("{}: {}\n", styled(std::string(label), style_of_label(label), stderr), printable(line)));
    }
}

std::string output_text(const std::filesystem::path& output) {
    return output == standard_output_name ? "to standard output" : output.string();
}

void print_text_to_standard_error() { text_goes_to_standard_error = true; }

void mute_output() { is_silent = true; }

bool is_output_muted() { return is_silent; }

void finish_output() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw InputError("cannot write to standard output: it is closed, or its disk is full");
}

void print_table(const TextTable& table) {
    const std::string lines = table.text();
    const std::size_t heading_end = lines.find('\n');
    print_line(lines.substr(0, heading_end), Style::heading);
    print_text(lines.substr(heading_end + 1));
}

} // namespace npcsim::cli
