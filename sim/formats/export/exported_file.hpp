#pragma once

// The interface between the exporter and each kind of file that it can edit.

#include "formats/loader.hpp"
#include "formats/tables/workbook.hpp"

namespace npcsim {

/// One key of one row whose value differs between the original scenario and the tuned one.
struct ChangedSetting {
    const Table& table;
    const std::string& row;
    const Key& key;
    const Value& before;
    const Value& after;
    const Settings& tuned;
    /// A lookup's cells change one at a time. `before` and `after` are then those of the cell with these labels.
    std::string row_label{};
    std::string column_label{};

    /// Returns the tuned value of another key of the same row.
    [[nodiscard]] const Value& tuned_value(std::string_view name) const {
        return tuned.effective(table, tuned.rows(table).find(row)->second, *find_key(table.keys, name));
    }
    [[nodiscard]] bool is_of_speed() const { return key.name == "walk_ms" || key.name == "run_ms"; }
    // These two give the new value as the one number that a server's file holds. They throw InputError, with the
    // reason, if no number means that value.
    [[nodiscard]] std::int32_t base_speed() const;
    [[nodiscard]] std::int32_t script_id() const;
};

/// A copy of a source file, in which values can be changed and every other byte stays.
class ExportedFile {
public:
    /// How well a file suits a change, from worst to best. Among the files that suit a change best, the one in the
    /// latest layer gets it.
    enum class Fit : std::uint8_t { no_field, empty_cell, has_value };

    ExportedFile() = default;
    ExportedFile(const ExportedFile&) = delete;
    ExportedFile& operator=(const ExportedFile&) = delete;
    virtual ~ExportedFile() = default;

    /// Returns the dotted path of each row that the file has, such as "npc.7".
    [[nodiscard]] virtual std::vector<std::string> row_paths() const = 0;
    /// The file must have the change's row.
    [[nodiscard]] virtual Fit fit(const ChangedSetting& change) const = 0;
    /// Writes a change to a row that this file has. If the file cannot hold the change, this throws InputError with the
    /// reason and leaves the file as it was.
    virtual void write(const ChangedSetting& change) = 0;
    [[nodiscard]] virtual std::string bytes() const = 0;
    /// Whether any `write` has changed the copy.
    [[nodiscard]] virtual bool is_edited() const = 0;
    /// Called after the last `write` to any file. Warns of values that will change although nothing was written to
    /// them.
    virtual void warn_of_side_effects(Diagnostics& /*diagnostics*/) const {}
};

class EditedWorkbook;

/// What the tables of one export share, since one workbook may hold several.
struct SharedWorkbooks {
    TableFileCache files;
    std::map<Path, std::shared_ptr<EditedWorkbook>> copies;
};

/// Returns the dotted key of a lookup's cell. `lookup` is such as "lookup.elements", and a list's `column` is empty.
std::string lookup_cell_path(const std::string& lookup, const std::string& row, const std::string& column);

std::unique_ptr<ExportedFile> export_dictionary(const DataFile& file);
std::unique_ptr<ExportedFile> export_refresh_points(const DataFile& file);
std::unique_ptr<ExportedFile> export_lookup(const DataFile& file, SharedWorkbooks& workbooks);
std::unique_ptr<ExportedFile> export_table(const DataFile& file, SharedWorkbooks& workbooks);

} // namespace npcsim
