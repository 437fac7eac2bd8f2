#include "text/question_text.hpp"

#include "formats/output/text_table.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/answers.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace npcsim::cli {

std::string weights_text(const Value& report) {
    TextTable table({"Change", report["metric"].text() + '>', "95% interval>", "Worth>", "95% interval>", "Per point>",
                     "Worth per point>", ""});
    for (const Value& row : report["weights"].list()) {
        const std::int64_t missing = row["missing"].integer();
        table.add({row["key"].text() + row["change"].text(), signed_text(row["delta"]), interval_text(row),
                   number_text(row["worth"]),
                   interval_text(Value::Object{{"low", row["worth_low"]}, {"high", row["worth_high"]}}),
                   signed_text(row["per_point"]), number_text(row["worth_per_point"]),
                   missing == 0 ? "" : fmt::format("no value in {}", counted(missing, "pair"))});
    }
    return '\n' + table.text();
}

std::string pivot_text(const Value& pivot) {
    constexpr std::size_t columns_in_a_block = 12;
    const Value::List& rows = pivot["rows"].list();
    const Value::List& columns = pivot["columns"].list();
    const bool has_columns = !pivot["column_key"].is_null();
    std::string text =
        has_columns ? fmt::format("\n{}, with a column for each {}", pivot["metric"].text(), pivot["column_key"].text())
                    : "";
    bool has_gaps = false;
    for (std::size_t first = 0; first < columns.size(); first += columns_in_a_block) {
        const std::size_t end = std::min(first + columns_in_a_block, columns.size());
        std::vector<std::string> headings{cell_text(pivot["row_key"])};
        for (std::size_t column = first; column < end; ++column)
            headings.push_back(cell_text(has_columns ? columns[column] : pivot["metric"]) + '>');
        TextTable table(headings);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            std::vector<std::string> cells{cell_text(rows[row])};
            for (std::size_t column = first; column < end; ++column) {
                const Value& cell = pivot["cells"].list()[row].list()[column];
                const std::int64_t missing = cell["missing"].integer();
                const std::int64_t runs = cell["runs"].integer();
                has_gaps = has_gaps || missing > 0;
                cells.push_back(number_text(cell["mean"]) +
                                (missing > 0 && runs > 0 ? fmt::format(" ({}%)", 100 * runs / (runs + missing)) : ""));
            }
            table.add(cells);
        }
        text += '\n' + table.text();
    }
    if (has_gaps) text += "A dash has no value in any run. A percentage is the share of the runs that have one.\n";
    if (!pivot["outliers"].list().empty()) text += "\nThese stand out from their level's curve:\n";
    for (const Value& outlier : pivot["outliers"].list()) text += "  " + outlier["text"].text() + '\n';
    return text;
}

} // namespace npcsim::cli
