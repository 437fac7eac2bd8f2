#include "formats/export/export.hpp"

#include "core/error.hpp"
#include "formats/export/exported_file.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>

#include <deque>

namespace npcsim {
namespace {

/// Returns a file's path relative to the scenario, without any "..", so that the copy stays inside the output folder.
Path exported_name(const Path& file, const Path& scenario_file) {
    const Path folder = platform::full_path(scenario_file).parent_path();
    Path name;
    for (const Path& part : platform::relative_path(platform::full_path(file), folder).relative_path()) {
        if (part != "..") name /= part;
    }
    return name;
}

/// Whether a key only says how to test a world. A server has no use for such keys, so they are not exported.
bool is_test_setting(const Table& table, const Key& key) {
    return table.name == "expect" || table.name == "metric" ||
           (table.name.empty() && (key.name == "name" || key.name == "seed" || key.name == "duration"));
}

/// Whether a row inherits this key's value from its base row, or neither row sets the key.
bool follows_base(const Settings& settings, const Table& table, const Row& row, const Key& key) {
    const Value& name = row.value("base");
    const auto base = name.is_null() ? settings.rows(table).end() : settings.rows(table).find(name.text());
    if (base == settings.rows(table).end()) return false;
    const Setting* own = row.find(key.name);
    const Setting* inherited = base->second.find(key.name);
    if (own == nullptr || inherited == nullptr) return own == inherited;
    return own->value == inherited->value && own->origin.describe() == inherited->origin.describe();
}

class Exporter {
public:
    Exporter(const Loaded& base, const Scenario& tuned, const Path& scenario_file, Diagnostics& diagnostics)
        : before_(base.scenario.settings), after_(tuned.settings), scenario_file_(scenario_file),
          diagnostics_(diagnostics) {
        SharedWorkbooks workbooks;
        for (const DataFile& file : base.data_files) {
            const auto copy_with = [&](std::unique_ptr<ExportedFile> exported) {
                return Copy{file.path, exported_name(file.path, scenario_file), std::move(exported)};
            };
            // Tables are a later layer than binary files.
            if (file.kind == "dict") copies_.push_front(copy_with(export_dictionary(file)));
            else if (file.kind == "pos") copies_.push_front(copy_with(export_refresh_points(file)));
            else if (file.kind == "lookup") copies_.push_back(copy_with(export_lookup(file, workbooks)));
            else copies_.push_back(copy_with(export_table(file, workbooks)));
        }
        for (const Copy& copy : copies_) {
            for (std::string& row : copy.file->row_paths()) copies_by_row_.emplace(std::move(row), &copy);
        }
    }

    ExportResult export_files() {
        for (const Table& table : all_tables()) compare_rows(table);
        std::map<Path, const Copy*> named;
        for (const Copy& copy : copies_) {
            copy.file->warn_of_side_effects(diagnostics_);
            const auto [first, is_new] = named.try_emplace(copy.name, &copy);
            if (is_new) exported_.files.emplace_back(copy.name, copy.file->bytes());
            // One workbook may hold several tables.
            else if (!copy.has_bytes_of(*first->second))
                throw InputError(fmt::format("{} and {} would both be exported as {}. Rename one.",
                                             first->second->source.string(), copy.source.string(), copy.name.string()));
        }
        return std::move(exported_);
    }

private:
    struct Copy {
        Path source;
        Path name;
        std::unique_ptr<ExportedFile> file;

        [[nodiscard]] bool has_bytes_of(const Copy& other) const {
            return (source.lexically_normal() == other.source.lexically_normal() && !file->is_edited() &&
                    !other.file->is_edited()) ||
                   file->bytes() == other.file->bytes();
        }
    };

    void compare_rows(const Table& table) {
        for (const auto& [name, row] : after_.rows(table)) {
            const auto old = before_.rows(table).find(name);
            if (old == before_.rows(table).end()) {
                exported_.changes.push_back({table.path_of(name), {}, "a new row", "", "rows are never added"});
                continue;
            }
            for (const Key* key : keys_in(table, old->second, row)) compare_key(table, name, *key, old->second, row);
        }
        for (const auto& [name, row] : before_.rows(table)) {
            if (!after_.rows(table).contains(name))
                exported_.changes.push_back({table.path_of(name), "a row", {}, "", "rows are never removed"});
        }
    }

    void compare_key(const Table& table, const std::string& name, const Key& key, const Row& old, const Row& row) {
        const ChangedSetting change{
            table, name, key, before_.effective(table, old, key), after_.effective(table, row, key), after_};
        if (change.before == change.after || is_test_setting(table, key)) return;
        if (follows_base(before_, table, old, key) && follows_base(after_, table, row, key)) return;
        if (key.type == KeyType::grid) return compare_cells(change);
        const std::string path = table.path_of(name, key.name);
        if (!write(change, {path, as_written(key, change.before), as_written(key, change.after), "", ""})) return;
        if (const Setting* set = old.find(key.name); set != nullptr && set->origin.is(Source::Kind::text) &&
                                                     set->origin.source->name == scenario_file_.string()) {
            diagnostics_.warn(
                "exported values are also set by the scenario", set->origin,
                fmt::format("this sets {} too, and wins over the exported file. Remove it once you use that.", path));
        }
    }

    void compare_cells(const ChangedSetting& grid) {
        std::map<std::pair<std::string, std::string>, std::array<Value, 2>> cells; // before and after
        for (const std::size_t side : {0U, 1U}) {
            for (const auto& [label, row] : (side == 0 ? grid.before : grid.after).object()) {
                for (const auto& [column, cell] : row.is_number() ? Value::Object{{"", row}} : row.object())
                    cells[{label, column}][side] = cell;
            }
        }
        for (const auto& [labels, values] : cells) {
            const auto& [before, after] = values;
            if (before == after) continue;
            write({grid.table, grid.row, grid.key, before, after, after_, labels.first, labels.second},
                  {lookup_cell_path(grid.table.path_of(grid.row), labels.first, labels.second), before, after, "", ""});
        }
    }

    /// Adds a change to the result, and returns whether a file took it.
    bool write(const ChangedSetting& change, ExportResult::Change listed) {
        ExportResult::Change& result = exported_.changes.emplace_back(std::move(listed));
        try {
            const Copy* copy = best_copy(change);
            if (copy == nullptr) throw InputError("no table or binary file has this row");
            result.file = copy->name.generic_string();
            copy->file->write(change);
        } catch (const InputError& reason) {
            result.why_not = reason.what();
        }
        return result.why_not.empty();
    }

    [[nodiscard]] const Copy* best_copy(const ChangedSetting& change) const {
        const Copy* best = nullptr;
        ExportedFile::Fit best_fit = ExportedFile::Fit::no_field;
        for (auto [entry, end] = copies_by_row_.equal_range(change.table.path_of(change.row)); entry != end; ++entry) {
            const ExportedFile::Fit fit = entry->second->file->fit(change);
            if (fit < best_fit) continue;
            best = entry->second;
            best_fit = fit;
        }
        return best;
    }

    const Settings& before_;
    const Settings& after_;
    const Path& scenario_file_;
    Diagnostics& diagnostics_;
    std::deque<Copy> copies_; // a later layer comes later
    std::multimap<std::string, const Copy*> copies_by_row_;
    ExportResult exported_;
};

} // namespace

ExportResult export_files(const Loaded& base, const Scenario& tuned, const Path& scenario_file,
                          Diagnostics& diagnostics) {
    return Exporter(base, tuned, scenario_file, diagnostics).export_files();
}

} // namespace npcsim
