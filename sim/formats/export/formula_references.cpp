#include "formats/export/formula_references.hpp"

#include "core/limits.hpp"
#include "settings/numbers.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace npcsim {
namespace {

/// One end of a reference. It lacks a row in A:C, and a column in 2:5.
struct ReferenceEnd {
    std::optional<std::size_t> column;
    std::optional<std::uint32_t> row;
    std::string text;
    bool is_relative = false;
};

class ReferenceScanner {
public:
    ReferenceScanner(std::string_view formula, std::int64_t rows, std::int64_t columns)
        : rest_(formula), rows_(rows), columns_(columns) {}

    FormulaReferences scan() {
        while (!rest_.empty()) {
            const char c = rest_.front();
            if (c == '"') quoted();
            else if (c == '#')
                copy(std::max<std::size_t>(1, rest_.find_first_not_of("#/!?0ABCDEFGHIJKLMNOPQRSTUVWXYZ")));
            else if (c == '[') bracketed();
            else if (c == '\'') sheet_ = quoted();
            else if (word_length(rest_) > 0) word();
            else {
                result_.may_read_anything = result_.may_read_anything || c == ':';
                if (c != '!') sheet_.clear();
                copy(1);
            }
        }
        if (resizes_ranges_) widen_ranges();
        return std::move(result_);
    }

private:
    /// SUMIF takes the size of the range that it sums from the range that it tests, so each gets the largest size.
    void widen_ranges() {
        std::uint32_t height = 0;
        std::size_t width = 0;
        for (const auto& [sheet, range] : result_.ranges) {
            height = std::max(height, range.last.row - range.first.row);
            width = std::max(width, range.last.column - range.first.column);
        }
        for (auto& [sheet, range] : result_.ranges) {
            const std::uint32_t rows_below = std::numeric_limits<std::uint32_t>::max() - range.first.row;
            range.last = {range.first.row + std::min(height, rows_below),
                          std::min<std::size_t>(range.first.column + width, max_table_columns - 1)};
        }
    }

    static std::size_t word_length(std::string_view text) {
        const auto ends_word = [](unsigned char c) {
            return c < 0x80 && std::isalnum(c) == 0 && c != '_' && c != '.' && c != '$' && c != '\\';
        };
        return static_cast<std::size_t>(std::find_if(text.begin(), text.end(), ends_word) - text.begin());
    }

    std::string_view copy(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        result_.text += taken;
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// Returns what is between the quotes. A doubled quote stands for one.
    std::string quoted() {
        const char quote = rest_.front();
        std::string inside;
        for (bool is_first = true; rest_.starts_with(quote); is_first = false) {
            const std::size_t close = std::min(rest_.find(quote, 1), rest_.size());
            inside += rest_.substr(is_first ? 1 : 0, is_first ? close - 1 : close);
            copy(close + 1);
        }
        return inside;
    }

    /// Brackets hold a table's column, or the number of another workbook.
    void bracketed() {
        result_.may_read_anything = true;
        copy(std::min(rest_.find(']'), rest_.size()));
    }

    [[nodiscard]] std::optional<ReferenceEnd> reference_end(std::string_view word) const {
        ReferenceEnd end;
        const std::size_t digits = std::min(word.find_first_of("0123456789"), word.size());
        const bool is_row_fixed = digits > 0 && digits < word.size() && word[digits - 1] == '$';
        std::string_view letters = word.substr(0, digits - (is_row_fixed ? 1 : 0));
        if (!letters.empty()) {
            const bool is_fixed = letters.starts_with('$');
            const std::size_t column = column_of_letters(letters.substr(is_fixed ? 1 : 0));
            if (column == std::string::npos) return std::nullopt;
            end.column = static_cast<std::size_t>(
                std::max<std::int64_t>(0, static_cast<std::int64_t>(column) + (is_fixed ? 0 : columns_)));
            end.text = (is_fixed ? "$" : "") + column_letters(*end.column);
            end.is_relative = !is_fixed;
        }
        if (digits == word.size()) return end;
        const std::int64_t row = parse_integer(word.substr(digits)).value_or(0);
        if (row < 1 || row > std::int64_t{max_table_lines}) return std::nullopt;
        end.row = static_cast<std::uint32_t>(std::max<std::int64_t>(1, row + (is_row_fixed ? 0 : rows_)));
        end.text += (is_row_fixed ? "$" : "") + std::to_string(*end.row);
        end.is_relative = end.is_relative || !is_row_fixed;
        return end;
    }

    /// Takes a cell or a range, if the text starts with one.
    bool take_reference(std::string_view first_word) {
        const std::optional<ReferenceEnd> first = reference_end(first_word);
        if (!first) return false;
        const std::string_view after = rest_.substr(first_word.size());
        const std::string_view second_word =
            after.starts_with(':') ? after.substr(1, word_length(after.substr(1))) : "";
        std::optional<ReferenceEnd> last = second_word.empty() ? std::nullopt : reference_end(second_word);
        const bool is_range = last && last->column.has_value() == first->column.has_value() &&
                              last->row.has_value() == first->row.has_value();
        if (!is_range && !(first->column && first->row)) return false;
        const ReferenceEnd& other = is_range ? *last : *first;
        const auto [top, bottom] =
            std::minmax({first->row.value_or(1), other.row.value_or(std::numeric_limits<std::uint32_t>::max())});
        const auto [left, right] =
            std::minmax({first->column.value_or(0), other.column.value_or(max_table_columns - 1)});
        result_.ranges.push_back({std::exchange(sheet_, ""), {{top, left}, {bottom, right}}});
        result_.has_relative_parts = result_.has_relative_parts || first->is_relative || other.is_relative;
        result_.text += is_range ? first->text + ':' + other.text : first->text;
        rest_.remove_prefix(first_word.size() + (is_range ? 1 + second_word.size() : 0));
        return true;
    }

    void word() {
        const std::string_view text = rest_.substr(0, word_length(rest_));
        const std::string_view after = rest_.substr(text.size());
        if (!after.starts_with('(') && !after.starts_with('!') && take_reference(text)) return;
        const std::string lowered = lower_case(copy(text.size()));
        const bool is_constant = text.find_first_of("0123456789.") == 0 || lowered == "true" || lowered == "false";
        resizes_ranges_ = resizes_ranges_ || lowered == "sumif" || lowered == "averageif";
        if (after.starts_with('!')) sheet_ = text;
        else if (after.starts_with('('))
            result_.may_read_anything = result_.may_read_anything || lowered == "indirect" || lowered == "offset";
        else if (!is_constant) result_.names.push_back(lowered);
    }

    std::string_view rest_;
    std::int64_t rows_;
    std::int64_t columns_;
    std::string sheet_; // the sheet that the next reference is in
    bool resizes_ranges_ = false;
    FormulaReferences result_;
};

} // namespace

FormulaReferences references_in(std::string_view formula, std::int64_t rows, std::int64_t columns) {
    return ReferenceScanner(formula, rows, columns).scan();
}

} // namespace npcsim
