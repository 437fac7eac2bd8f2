#include "formats/export/edited_table.hpp"

#include "core/error.hpp"
#include "formats/io/file_options.hpp"
#include "formats/output/wording.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// Returns a cell's text without the blanks round it. If the row is too short, returns an empty view at its end.
std::string_view old_cell(std::string_view text, const CsvRow& row, std::size_t place) {
    if (place >= row.spans.size()) return text.substr(row.spans.back().end, 0);
    return trimmed(text.substr(row.spans[place].begin, row.spans[place].end - row.spans[place].begin));
}

} // namespace

EditedTable::EditedTable(const TableFile& file, const TableLayout& layout, const TableOptions& options,
                         SharedWorkbooks& shared)
    : file_(file), layout_(layout), options_(options) {
    if (!file.is_workbook()) return;
    std::shared_ptr<EditedWorkbook>& copy = shared.copies[Path(file.origin().source->name).lexically_normal()];
    if (!copy) copy = std::make_shared<EditedWorkbook>(file.bytes());
    workbook_ = copy;
}

CellRange EditedTable::range_at(const CsvRow& row, std::size_t place) const {
    const CellAddress address{row.line, place};
    const CellRange* merge = layout_.merge_at(address);
    return merge != nullptr ? *merge : CellRange{address, address};
}

// Unless commas part the cells, three decimals could be read as thousands. A table with semicolons has a decimal comma.
std::string EditedTable::spelt_for(const CsvRow& row, std::size_t place, std::string number) const {
    const std::size_t point = number.find('.');
    if (point == std::string::npos || layout_.delimiter == ',') return number;
    if (number.size() - point == 4) number += '0';
    const auto has_point = [&](const CsvRow& one) {
        return one.at(place).find('.') != std::string_view::npos && parse_decimal(one.at(place));
    };
    const bool had_comma = row.at(place).find(',') != std::string_view::npos && looks_like_number(row.at(place));
    if (had_comma || (layout_.delimiter == ';' && std::ranges::none_of(layout_.rows, has_point))) number[point] = ',';
    return number;
}

void EditedTable::check(const CsvRow& row, std::size_t place, const std::string& text) const {
    if (!text.empty() && is_blank_value(text, options_.blanks))
        throw InputError(fmt::format("{} is listed under blank, so it would read back as not set", text));
    if (has_comment_mark(text) && (place == 0 || text == "#" || text == "##"))
        throw InputError(fmt::format("{} would switch its row off", text));
    if (workbook_) workbook_->check_is_no_formula(cell_at(range_at(row, place).first));
}

void EditedTable::set(const CsvRow& row, std::size_t place, std::string text) {
    if (workbook_) workbook_->set(cell_at(range_at(row, place).first), std::move(text));
    else edits_[&row][place] = std::move(text);
}

void EditedTable::warn_of_stale_cells(
    const std::function<std::vector<std::string>(const CsvRow&, std::size_t)>& settings_at,
    Diagnostics& diagnostics) const {
    if (!workbook_ || workbook_->stale_cells().empty()) return;
    const std::set<SheetCell>& stale = workbook_->stale_cells();
    diagnostics.note(file_.origin(),
                     fmt::format("the changed cells feed {}, left without a value in the copy. Open the copy in a "
                                 "spreadsheet and save it, before another program reads it.",
                                 counted(std::ssize(stale), "formula")));
    for (const CsvRow& row : layout_.rows) {
        const auto end = stale.lower_bound(cell_at({row.line + 1, 0}));
        for (auto cell = stale.lower_bound(cell_at({row.line, 0})); cell != end; ++cell) {
            for (const std::string& setting : settings_at(row, cell->address.column)) {
                diagnostics.warn("formulas in tables follow the changed cells", layout_.origin.at(row.line),
                                 fmt::format("the formula in {} gives {}, and follows a changed cell. The tuning was "
                                             "run without that, so run the copy once it is recalculated.",
                                             cell->address.text(), setting));
            }
        }
    }
}

std::string EditedTable::bytes() const {
    try {
        if (workbook_) return workbook_->bytes();
    } catch (const InputError& problem) {
        fail(file_.origin(), problem.what());
    }
    if (edits_.empty()) return file_.bytes();
    const auto [text, encoding] = decode_table(file_, options_);
    std::string edited;
    std::size_t copied = 0;
    for (const auto& [row, cells] : edits_) {
        std::size_t width = row->spans.size();
        for (const auto& [place, new_text] : cells) {
            const std::string_view old = old_cell(text, *row, place);
            const auto begin = static_cast<std::size_t>(old.data() - text.data());
            edited.append(text, copied, begin - copied);
            for (; width <= place; ++width) edited += layout_.delimiter;
            const bool is_plain_number =
                layout_.delimiter != ',' && looks_like_number(new_text) && !old.starts_with('"');
            edited += is_plain_number ? new_text : csv_cell(new_text, old.starts_with('"'));
            copied = begin + old.size();
        }
    }
    edited.append(text, copied);
    const std::optional<std::string> encoded = transcode(edited, "UTF-8", encoding.c_str());
    if (!encoded || transcode(text, "UTF-8", encoding.c_str()) != file_.bytes())
        fail(file_.origin(), "it cannot be written back in its own encoding. Save it as UTF-8.");
    return *encoded;
}

} // namespace npcsim
