#include "formats/csv.hpp"

#include "core/error.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace npcsim {
namespace {

/// The mark that is most common outside quotes near the top of the file.
char guess_delimiter(std::string_view text) {
    constexpr std::string_view candidates = ",;\t";
    std::array<std::size_t, candidates.size()> counts{};
    bool quoted = false;
    for (const char c : text.substr(0, 16'384)) {
        if (c == '"' || c == '\n') quoted = c == '"' && !quoted;
        else if (const std::size_t which = candidates.find(c); !quoted && which != std::string_view::npos)
            ++counts[which];
    }
    return candidates[static_cast<std::size_t>(std::max_element(counts.begin(), counts.end()) - counts.begin())];
}

class CsvReader {
public:
    CsvReader(std::string_view text, char delimiter, std::uint32_t first_line, const Origin& origin)
        : rest_(text), ends_{delimiter, '\n'}, line_(first_line), origin_(origin) {}

    [[nodiscard]] bool done() const { return rest_.empty(); }

    CsvRow row() {
        CsvRow result{line_, {}};
        for (char end = 0; end != '\n';) {
            result.cells.push_back(cell());
            end = rest_.empty() ? '\n' : rest_.front();
            rest_.remove_prefix(std::min<std::size_t>(1, rest_.size()));
        }
        ++line_;
        while (!result.cells.empty() && trimmed(result.cells.back()).empty()) result.cells.pop_back();
        return result;
    }

private:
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
        line_ += static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
        return text;
    }

    std::string_view rest_;
    std::string ends_;
    std::uint32_t line_;
    const Origin& origin_;
};

bool needs_guard(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    return text.find_first_of("=+-@\t\r") == 0 && !parse_integer(text);
}

/// How many times `mark` parts these digits into thousands. 0 if it does not.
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

std::string without(std::string_view text, std::string_view mark) {
    std::string result(text);
    for (std::size_t at = result.find(mark); at != std::string::npos; at = result.find(mark))
        result.erase(at, mark.size());
    return result;
}

} // namespace

Csv parse_csv(std::string_view text, const Origin& origin) {
    Csv csv{guess_delimiter(text), {}};
    const bool says_delimiter = text.starts_with("sep=") && text.find('\n') == 5; // Excel's way of saying it
    if (says_delimiter) csv.delimiter = text[4];
    CsvReader reader(text.substr(says_delimiter ? 6 : 0), csv.delimiter, says_delimiter ? 2 : 1, origin);
    while (!reader.done()) {
        if (CsvRow row = reader.row(); !row.cells.empty()) csv.rows.push_back(std::move(row));
    }
    return csv;
}

std::string csv_line(const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != cells.data()) line += ',';
        const bool quoted = cell.find_first_of(",;\t\"\r\n") != std::string::npos || trimmed(cell) != cell;
        if (quoted) line += '"';
        if (needs_guard(cell)) line += '\'';
        for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
        if (quoted) line += '"';
    }
    return line + '\n';
}

std::string_view unguarded(std::string_view cell) {
    return cell.starts_with('\'') && needs_guard(cell) ? cell.substr(1) : cell;
}

std::string plain_number(std::string_view cell, char delimiter) {
    cell = trimmed(cell);
    if (parse_integer(cell)) return std::string(cell);
    // Zeros after a decimal mark, unless there are three: that could be a thousand.
    const std::size_t mark = cell.find_last_of(".,");
    const bool zeros_follow =
        mark != std::string_view::npos && cell.find_first_not_of('0', mark + 1) == std::string_view::npos;
    const bool has_decimals = zeros_follow && cell.size() - mark != 4;
    const std::string_view whole = has_decimals ? cell.substr(0, mark) : cell;

    for (const std::string_view separator : {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"}) {
        const std::size_t marks = thousands_marks(whole, separator);
        if (marks == 0) continue;
        // Commas part cells where the decimal mark is a point; elsewhere nothing tells which it is.
        const bool may_be_decimal = separator == "." || (separator == "," && delimiter == ';');
        if (marks == 1 && may_be_decimal && !has_decimals) {
            throw InputError(
                fmt::format("\"{}\" is ambiguous: the {} may mark thousands or decimals. Write the number without it.",
                            cell, separator));
        }
        return without(whole, separator);
    }
    return std::string(parse_integer(whole) ? whole : cell);
}

} // namespace npcsim
