#include "formats/tables/csv.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "formats/io/encoding.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace npcsim {
namespace {

constexpr std::string_view delimiters = ",;\t";

/// Returns the most known headers in any one of the first lines, if `delimiter` separates the cells.
std::size_t max_headers(std::string_view text, char delimiter, const std::function<bool(std::string_view)>& is_header) {
    const std::string ends{delimiter, '\r', '\n'};
    std::size_t most = 0;
    std::size_t in_line = 0;
    for (int lines = 0; !text.empty() && lines < 40;) {
        const std::size_t end = std::min(text.find_first_of(ends), text.size());
        std::string_view cell = trimmed(text.substr(0, end));
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') cell = cell.substr(1, cell.size() - 2);
        if (is_header(cell)) most = std::max(most, ++in_line);
        if (end < text.size() && text[end] != delimiter) {
            in_line = 0;
            ++lines;
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return most;
}

/// Picks the delimiter that reveals the most headers, since data rows may be full of "1,200" and "3,4|9,4". The
/// commonest delimiter breaks a tie.
char guess_delimiter(std::string_view text, const std::function<bool(std::string_view)>& is_header) {
    text = text.substr(0, 16'384);
    std::array<std::pair<std::size_t, std::size_t>, delimiters.size()> scores{};
    for (std::size_t i = 0; i < delimiters.size(); ++i) scores[i].first = max_headers(text, delimiters[i], is_header);
    bool quoted = false;
    for (const char c : text) {
        if (c == '"' || c == '\n') quoted = c == '"' && !quoted;
        else if (const std::size_t which = delimiters.find(c); !quoted && which != std::string_view::npos)
            ++scores[which].second;
    }
    return delimiters[static_cast<std::size_t>(std::max_element(scores.begin(), scores.end()) - scores.begin())];
}

class CsvReader {
public:
    /// `body` is the part of `whole` to read.
    CsvReader(std::string_view whole, std::string_view body, char delimiter, const Origin& origin)
        : start_(whole.data()), rest_(body), ends_{delimiter, '\n', '\r'}, origin_(origin),
          lines_have_returns_(body.find('\r') < body.find('\n')) {}

    [[nodiscard]] bool done() const { return rest_.empty(); }

    CsvRow row() {
        CsvRow result{line_, {}};
        while (true) {
            const std::uint32_t begin = offset();
            result.cells.push_back(cell());
            result.spans.push_back({begin, offset()});
            if (!rest_.starts_with(ends_.front())) break;
            rest_.remove_prefix(1);
            if (result.cells.size() < max_table_columns) continue;
            fail(origin_.at(line_),
                 fmt::format("the row is over the limit of {} cells. Check the file's line ends.", max_table_columns));
        }
        rest_.remove_prefix(line_end_length(rest_));
        ++line_;
        while (!result.cells.empty() && trimmed(result.cells.back()).empty()) result.cells.pop_back();
        return result;
    }

private:
    [[nodiscard]] std::uint32_t offset() const { return static_cast<std::uint32_t>(rest_.data() - start_); }

    std::string_view up_to_end() {
        const std::string_view text = rest_.substr(0, rest_.find_first_of(ends_));
        rest_.remove_prefix(text.size());
        return text;
    }

    std::string cell() {
        const std::size_t first = rest_.find_first_not_of(' ');
        if (first == std::string_view::npos || rest_[first] != '"') return std::string(up_to_end());
        rest_.remove_prefix(first);
        std::string text;
        for (bool reopened = false; rest_.starts_with('"'); reopened = true) {
            const std::size_t close = rest_.find('"', 1);
            if (close == std::string_view::npos)
                fail(origin_.at(line_), "a quote opens here and never closes. Close it, or double it.");
            if (reopened) text += '"';
            text += rest_.substr(1, close - 1);
            rest_.remove_prefix(close + 1);
        }
        if (!trimmed(up_to_end()).empty())
            fail(origin_.at(line_), "a cell goes on after its closing quote. Double the quotes inside it.");
        if (lines_have_returns_) unify_line_ends(text); // otherwise a "\r" is part of the value
        line_ += static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
        return text;
    }

    const char* start_;
    std::string_view rest_;
    std::string ends_;
    const Origin& origin_;
    bool lines_have_returns_;
    std::uint32_t line_ = 1;
};

bool needs_guard(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    return text.find_first_of("=+-@\t\r") == 0 && !parse_integer(text);
}

/// Whether the text is a number such as -0.5 or -1e-05, which a spreadsheet must read as a number.
bool is_negative_number(std::string_view text) {
    double number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    return problem == std::errc() && end == text.data() + text.size() && text.find_first_of("0123456789") == 1;
}

/// Counts how often `mark` separates these digits into thousands. Returns 0 if it is no thousands separator here.
std::size_t thousands_marks(std::string_view digits, std::string_view mark) {
    const auto is_group = [](std::string_view group) {
        return !group.empty() && group.find_first_not_of("0123456789") == std::string_view::npos;
    };
    std::size_t marks = 0;
    for (std::size_t at = digits.rfind(mark); at != std::string_view::npos; at = digits.rfind(mark), ++marks) {
        if (digits.size() - at - mark.size() != 3 || !is_group(digits.substr(at + mark.size()))) return 0;
        digits = digits.substr(0, at);
    }
    return is_group(digits) && digits.size() <= 3 && digits.front() != '0' ? marks : 0;
}

std::size_t count_line_ends(std::string_view text) {
    const char end = text.find('\n') != std::string_view::npos ? '\n' : '\r';
    return static_cast<std::size_t>(std::count(text.begin(), text.end(), end));
}

} // namespace

std::string_view CsvRow::at(std::size_t column) const { return column < cells.size() ? trimmed(cells[column]) : ""; }

void CsvRow::mark_as_number(std::size_t column, bool holds_number) {
    numbers.resize(std::max(numbers.size(), column + 1));
    numbers[column] = holds_number;
}

void CsvRow::copy_cell(const CsvRow& source, std::size_t from, std::size_t to) {
    cells.resize(std::max(cells.size(), to + 1));
    cells[to] = from < source.cells.size() ? source.cells[from] : "";
    mark_as_number(to, source.is_number(from));
    const auto fault =
        std::find_if(source.faults.begin(), source.faults.end(), [&](const auto& one) { return one.first == from; });
    if (fault != source.faults.end()) faults.emplace_back(to, std::string(fault->second));
}

Csv parse_csv(std::string_view text, const Origin& origin, const std::function<bool(std::string_view)>& is_header) {
    const std::string_view body = without_file_marks(text);
    if (count_line_ends(body) > max_table_lines)
        fail(origin, fmt::format("the table is over the limit of {} lines. Split it.", max_table_lines));
    const bool states_delimiter = body.starts_with("sep=") && body.find_first_of("\r\n") == 5; // as Excel writes it
    Csv csv{states_delimiter ? body[4] : guess_delimiter(body, is_header), {}};
    CsvReader reader(text, body, csv.delimiter, origin);
    if (states_delimiter) reader.row();
    while (!reader.done()) {
        if (CsvRow row = reader.row(); !row.cells.empty()) csv.rows.push_back(std::move(row));
    }
    return csv;
}

std::string csv_cell(std::string_view text, bool wants_quotes) {
    const bool quoted =
        wants_quotes || text.find_first_of(",;\t\"\r\n") != std::string_view::npos || trimmed(text) != text;
    std::string cell = quoted ? "\"" : "";
    if (needs_guard(text) && !is_negative_number(text)) cell += '\'';
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return quoted ? cell + '"' : cell;
}

std::string csv_line(const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != cells.data()) line += ',';
        line += csv_cell(cell);
    }
    return line + '\n';
}

std::string_view unguarded(std::string_view cell) {
    return cell.starts_with('\'') && needs_guard(cell) ? cell.substr(1) : cell;
}

std::string without_any(std::string_view text, std::string_view mark) {
    std::string result;
    for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark)) {
        result += text.substr(0, at);
        text.remove_prefix(at + mark.size());
    }
    return result += text;
}

std::string plain_number(std::string_view cell, char delimiter) {
    cell = trimmed(cell);
    if (parse_integer(cell)) return std::string(cell);
    const bool has_sign = cell.size() > 1 && (cell[0] == '+' || cell[0] == '-') && cell[1] >= '0' && cell[1] <= '9';
    const std::string sign = cell.starts_with('-') && has_sign ? "-" : "";
    const std::string_view digits = cell.substr(has_sign ? 1 : 0);
    // Zeros after a decimal mark are dropped, unless there are exactly three: then the mark could separate thousands.
    const std::size_t mark = digits.find_last_of(".,");
    const bool zeros_follow =
        mark != std::string_view::npos && digits.find_first_not_of('0', mark + 1) == std::string_view::npos;
    const bool has_decimals = zeros_follow && digits.size() - mark != 4;
    const std::string_view whole = has_decimals ? digits.substr(0, mark) : digits;

    for (const std::string_view separator : {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"}) {
        const std::size_t marks = thousands_marks(whole, separator);
        if (marks == 0) continue;
        // A file with commas between its cells has a point as its decimal mark. In other files the mark could be
        // either.
        const bool may_be_decimal = separator == "." || (separator == "," && delimiter == ';');
        if (marks == 1 && may_be_decimal && !has_decimals) {
            throw InputError(
                fmt::format("\"{}\" is ambiguous: the {} may mark thousands or decimals. Write the number without it.",
                            cell, separator));
        }
        return sign + without_any(whole, separator);
    }
    return parse_integer(whole) ? sign + std::string(whole) : std::string(cell);
}

std::string plain_decimal(std::string_view cell, char delimiter) {
    cell = trimmed(cell);
    const std::size_t mark = cell.find_last_of(".,");
    if (mark == std::string_view::npos || !parse_integer(cell.substr(mark + 1))) return plain_number(cell, delimiter);
    const std::string_view whole = cell.substr(0, mark);
    // Three digits after the last mark could be thousands, unless the mark is surely the decimal one.
    const bool is_decimal_mark = cell.size() - mark != 4 || (cell[mark] == '.' && delimiter == ',') ||
                                 whole.find(cell[mark] == '.' ? ',' : '.') != std::string_view::npos || whole == "0" ||
                                 whole == "-0" || (parse_integer(whole) && whole.size() > 4);
    if (!is_decimal_mark || whole.find(cell[mark]) != std::string_view::npos) return plain_number(cell, delimiter);
    const std::string digits = plain_number(cell[mark] == ',' ? without_any(whole, ".") : std::string(whole), ',');
    return parse_integer(digits) ? fmt::format("{}.{}", digits, cell.substr(mark + 1)) : std::string(cell);
}

} // namespace npcsim
