#include "formats/export/exported_file.hpp"

#include "core/error.hpp"
#include "formats/export/edited_table.hpp"
#include "formats/tables/lookup_grid.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

class ExportedLookup : public ExportedFile {
public:
    ExportedLookup(const DataFile& file, SharedWorkbooks& workbooks)
        : file_(workbooks.files.open(file.path, [&] { return read_file(file.path); })),
          path_(table_named("lookup").path_of(file.options["name"].text())),
          grid_(*file_, file.options, file_->origin(), repeated_warnings_),
          copy_(*file_, grid_.layout(), grid_.options(), workbooks) {
        for (const CsvRow& row : grid_.layout().rows) rows_.emplace(grid_.label_of(row), &row);
    }

    [[nodiscard]] std::vector<std::string> row_paths() const override { return {path_}; }
    [[nodiscard]] Fit fit(const ChangedSetting& change) const override {
        return change.key.type == KeyType::grid ? Fit::has_value : Fit::no_field;
    }

    void write(const ChangedSetting& change) override {
        if (fit(change) == Fit::no_field) throw InputError("a lookup's file holds only its cells");
        const auto row = rows_.find(change.row_label);
        const auto column = grid_.columns().find(change.column_label);
        if (row == rows_.end()) throw InputError(fmt::format("it has no row '{}'. Add one", change.row_label));
        if (column == grid_.columns().end())
            throw InputError(fmt::format("it has no column '{}'. Add one", change.column_label));
        const CsvRow& cells = *row->second;
        const std::size_t place = column->second;
        const std::string text = change.after.is_null() ? "" : copy_.spelt_for(cells, place, change.after.to_toml());
        copy_.check(cells, place, text);
        if (const CellRange range = copy_.range_at(cells, place); range.first != range.last)
            throw InputError(fmt::format("the merged cell {} gives other cells of the lookup too", range.text()));
        copy_.set(cells, place, text);

        const std::optional<Decimal> old = parse_decimal(grid_.number_in(cells, place));
        const bool was_in_effect =
            old ? change.before.is_number() &&
                      change.before.number() == static_cast<double>(old->digits) / static_cast<double>(old->divisor)
                : change.before.is_null();
        if (!was_in_effect) overridden_.emplace_back(cells.line, lookup_cell_path(path_, row->first, column->first));
    }

    [[nodiscard]] bool is_edited() const override { return copy_.is_edited(); }
    [[nodiscard]] std::string bytes() const override { return copy_.bytes(); }

    void warn_of_side_effects(Diagnostics& diagnostics) const override {
        for (const auto& [line, path] : overridden_) {
            diagnostics.warn("exported values are also set by the scenario", grid_.layout().origin.at(line),
                             fmt::format("the scenario sets {} too, and wins over the exported file. Remove it there "
                                         "once you use that.",
                                         path));
        }
        copy_.warn_of_stale_cells(
            [&](const CsvRow& row, std::size_t stale) {
                std::vector<std::string> paths;
                for (const auto& [label, place] : grid_.columns()) {
                    if (place == stale) paths.push_back(lookup_cell_path(path_, grid_.label_of(row), label));
                }
                return paths;
            },
            diagnostics);
    }

private:
    std::shared_ptr<TableFile> file_;
    std::string path_;
    Diagnostics repeated_warnings_;
    LookupGrid grid_;
    EditedTable copy_;
    std::map<std::string, const CsvRow*> rows_;
    std::vector<std::pair<std::uint32_t, std::string>> overridden_; // the written cells that the scenario sets too
};

} // namespace

std::string lookup_cell_path(const std::string& lookup, const std::string& row, const std::string& column) {
    return fmt::format("{}.rows.{}{}", lookup, toml_key(row), column.empty() ? "" : '.' + toml_key(column));
}

std::unique_ptr<ExportedFile> export_lookup(const DataFile& file, SharedWorkbooks& workbooks) {
    return std::make_unique<ExportedLookup>(file, workbooks);
}

} // namespace npcsim
