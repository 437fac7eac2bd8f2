#pragma once

#include "formats/loader.hpp"

namespace npcsim {

/// One key of one row, on which a tuned scenario differs from the scenario as it is.
struct ChangedSetting {
    const Table& table;
    const std::string& row;
    const Key& key;
    const Value& before;
    const Value& after;
    const Settings& tuned;

    /// Another key of the same row, as tuned.
    [[nodiscard]] const Value& tuned_value(std::string_view name) const {
        return tuned.effective(table, tuned.rows(table).find(row)->second, *find_key(table.keys, name));
    }
    [[nodiscard]] bool is_of_speed() const { return key.name == "walk_ms" || key.name == "run_ms"; }
    // These two throw InputError, with the reason, if a server's one number cannot say it.
    [[nodiscard]] std::int32_t base_speed() const;
    [[nodiscard]] std::int32_t script_id() const;
};

/// A copy of a source file, in which values can be changed and every other byte stays.
class ExportedFile {
public:
    /// How well it suits a change. Of the files that suit it best, that of the latest layer gets it.
    enum class Fit : std::uint8_t { no_row, no_field, empty_cell, has_value };

    ExportedFile() = default;
    ExportedFile(const ExportedFile&) = delete;
    ExportedFile& operator=(const ExportedFile&) = delete;
    virtual ~ExportedFile() = default;

    [[nodiscard]] virtual Fit fit(const ChangedSetting& change) const = 0;
    /// For a file that has the row. If it cannot hold the change, it throws InputError with the reason, and stays as
    /// it was.
    virtual void write(const ChangedSetting& change) = 0;
    [[nodiscard]] virtual std::string bytes() const = 0;
};

std::unique_ptr<ExportedFile> export_dictionary(const DataFile& file);
std::unique_ptr<ExportedFile> export_refresh_points(const DataFile& file);
std::unique_ptr<ExportedFile> export_table(const DataFile& file);

} // namespace npcsim
