#include "formats/export/exported_file.hpp"

#include "core/error.hpp"
#include "formats/export/edited_table.hpp"
#include "formats/tables/classic_headers.hpp"
#include "formats/tables/csv_tables.hpp"
#include "formats/tables/workbook.hpp"
#include "settings/numbers.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim {
namespace {

struct CellEdit {
    const CsvRow* row = nullptr;
    std::string column;
    std::string text;
    bool is_fraction = false;
};
using CellEdits = std::vector<CellEdit>;

/// Spells a flag in the style of the cell's old text, such as "yes" or "TRUE".
std::string flag_in_style_of(bool flag, const std::string& old) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> spellings{
        {{"1", "0"}, {"TRUE", "FALSE"}, {"True", "False"}, {"yes", "no"}, {"YES", "NO"}, {"Yes", "No"}}};
    for (const auto& [yes, no] : spellings) {
        if (old == yes || old == no) return std::string(flag ? yes : no);
    }
    return flag ? "true" : "false";
}

std::string plain_cell_text(const Value& value, std::string_view separator) {
    if (value.is_null()) return "";
    if (!value.is<Value::List>()) return value.is<std::string>() ? value.text() : value.to_toml();
    std::vector<std::string> parts;
    for (const Value& element : value.list()) parts.push_back(plain_cell_text(element, ","));
    return fmt::format("{}", fmt::join(parts, separator));
}

/// The text that reads back as `value`.
std::string text_for_cell(const Key& key, const Value& value, const std::string& old) {
    if (value.is<bool>()) return flag_in_style_of(value.flag(), old);
    if (key.type == KeyType::rows) return value.is_null() ? "" : without_defaults(key, value).to_toml();
    std::string text = plain_cell_text(as_written(key, value), is_pair(key) || key.type == KeyType::rect ? "," : "|");
    Diagnostics unused;
    const std::optional<Value> read_back =
        text.empty() ? key.fallback : coerce(key, trimmed(text), key.name, {}, unused);
    if (!(read_back == value)) throw InputError("no cell reads back as that value");
    return text;
}

/// The values of an entry, in the order of its keys.
using EntryMembers = std::vector<Value>;

/// Lists the subsets of a drop entry's keys, as bit masks, by how similar two entries are that agree on them. The most
/// similar come first, and the same item outweighs all the other keys.
std::map<int, std::vector<unsigned>, std::greater<>> key_subsets_by_score(const std::vector<Key>& keys) {
    std::map<int, std::vector<unsigned>, std::greater<>> subsets;
    for (unsigned subset = 0; subset < 1U << keys.size(); ++subset) {
        int score = 0;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if ((subset >> i & 1U) != 0) score += keys[i].name == "item" ? 100 : 1;
        }
        subsets[score].push_back(subset);
    }
    return subsets;
}

/// Two entries have the same signature if they agree on a subset of their keys.
std::string signature_of(const EntryMembers& members, unsigned subset) {
    std::string signature;
    for (std::size_t i = 0; i < members.size(); ++i)
        signature += ((subset >> i & 1U) != 0 ? members[i].to_toml() : "") + ',';
    return signature;
}

/// Pairs each row with an entry, the most similar pairs first. Among equally similar pairs, the earliest row takes the
/// earliest entry. Entries are found by their signatures, so the rows need not each be compared with every entry.
std::vector<std::pair<std::size_t, std::size_t>> pair_by_similarity(const std::vector<Key>& keys,
                                                                    const std::vector<EntryMembers>& rows,
                                                                    const std::vector<EntryMembers>& entries) {
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    std::vector<bool> row_is_taken(rows.size());
    std::vector<bool> entry_is_taken(entries.size());
    for (const auto& [score, subsets] : key_subsets_by_score(keys)) {
        std::map<std::string, std::set<std::size_t>> free_entries;
        for (std::size_t e = 0; e < entries.size(); ++e) {
            if (entry_is_taken[e]) continue;
            for (const unsigned subset : subsets) free_entries[signature_of(entries[e], subset)].insert(e);
        }
        for (std::size_t r = 0; r < rows.size(); ++r) {
            if (row_is_taken[r]) continue;
            std::size_t best = entries.size();
            for (const unsigned subset : subsets) {
                const auto matches = free_entries.find(signature_of(rows[r], subset));
                if (matches != free_entries.end() && !matches->second.empty())
                    best = std::min(best, *matches->second.begin());
            }
            if (best == entries.size()) continue;
            for (const unsigned subset : subsets) free_entries[signature_of(entries[best], subset)].erase(best);
            row_is_taken[r] = true;
            entry_is_taken[best] = true;
            pairs.emplace_back(r, best);
        }
    }
    return pairs;
}

class ExportedTable : public ExportedFile {
public:
    ExportedTable(const DataFile& file, SharedWorkbooks& workbooks)
        : file_(workbooks.files.open(file.path, [&] { return read_file(file.path); })), kind_(file.kind),
          table_(table_for(file.kind)),
          sheet_(*file_, columns_for(file.kind, file.options, file_->origin(), file.declared), repeated_warnings_),
          copy_(*file_, sheet_.layout(), sheet_.options(), workbooks) {
        for (const CsvRow& row : sheet_.rows()) {
            if (has_entries()) {
                const auto [owner, name] = owner_of_entry(kind_, sheet_, row);
                rows_[table_named(owner.table).path_of(name)].push_back(&row);
            } else {
                rows_[path_of(row)].push_back(&row);
            }
        }
    }

    [[nodiscard]] std::vector<std::string> row_paths() const override {
        std::vector<std::string> paths;
        paths.reserve(rows_.size());
        for (const auto& [path, rows] : rows_) paths.push_back(path);
        if (kind_ == "formulas") paths = {table_.name};
        return paths;
    }

    [[nodiscard]] Fit fit(const ChangedSetting& change) const override {
        if (kind_ == "formulas")
            return rows_.contains(table_.path_of("", change.key.name)) ? Fit::has_value : Fit::no_field;
        if (has_entries()) {
            const std::vector<ListOwner> owners = list_owners(kind_);
            return std::any_of(owners.begin(), owners.end(),
                               [&](const ListOwner& one) { return &one.list() == &change.key; })
                       ? Fit::has_value
                       : Fit::no_field;
        }
        const std::string column = column_for(change);
        if (column.empty()) return Fit::no_field;
        return is_filled(change, column) || (change.is_of_speed() && is_filled(change, "base_speed")) ? Fit::has_value
                                                                                                      : Fit::empty_cell;
    }

    void write(const ChangedSetting& change) override {
        if ((has_entries() || kind_ == "formulas") && fit(change) == Fit::no_field)
            throw InputError("no table has a column for it");
        CellEdits edits = has_entries() ? entry_edits(change) : row_edits(change);
        for (CellEdit& edit : edits) {
            edit.text = in_unit_of_table(edit);
            if (has_percent_sign(edit)) edit.text += '%';
        }
        for (const CellEdit& edit : edits) check_edit(edit, change);
        for (const CellEdit& edit : edits) copy_.set(*edit.row, sheet_.place_of(edit.column), edit.text);
    }

    [[nodiscard]] bool is_edited() const override { return copy_.is_edited(); }
    [[nodiscard]] std::string bytes() const override { return copy_.bytes(); }

    void warn_of_side_effects(Diagnostics& diagnostics) const override {
        copy_.warn_of_stale_cells(
            [&](const CsvRow& row, std::size_t place) {
                std::vector<std::string> paths = sheet_.columns_between(place, place);
                for (std::string& column : paths) column = path_of(row, column);
                return paths;
            },
            diagnostics);
    }

private:
    /// The dotted path of the row or the formula that a row of the table gives, or of the list that it is an entry of.
    [[nodiscard]] std::string path_of(const CsvRow& row) const {
        if (has_entries()) {
            const auto [owner, name] = owner_of_entry(kind_, sheet_, row);
            return table_named(owner.table).path_of(name, owner.key);
        }
        const std::string name = name_of_row(table_, sheet_, row);
        return kind_ == "formulas" ? table_.path_of("", name) : table_.path_of(name);
    }
    [[nodiscard]] std::string path_of(const CsvRow& row, const std::string& column) const {
        if (has_entries()) return fmt::format("the {} of an entry of {}", column, path_of(row));
        return kind_ == "formulas" ? path_of(row) : path_of(row) + '.' + column;
    }

    [[nodiscard]] bool has_entries() const { return !list_owners(kind_).empty(); }
    [[nodiscard]] const std::vector<const CsvRow*>& rows_of(const ChangedSetting& change) const {
        return rows_.at(kind_ == "formulas" ? table_.path_of("", change.key.name) : change.table.path_of(change.row));
    }

    [[nodiscard]] std::string in_unit_of_table(const CellEdit& edit) const {
        if (!sheet_.has(edit.column)) throw InputError(fmt::format("it has no column '{}'. Add one", edit.column));
        const std::size_t place = sheet_.place_of(edit.column);
        const auto scale = sheet_.options().scales.find(edit.column);
        if (scale == sheet_.options().scales.end() || edit.text.empty())
            return edit.is_fraction ? copy_.spelt_for(*edit.row, place, edit.text) : edit.text;
        const std::optional<Decimal> number = parse_decimal(without_any(edit.text, "%"));
        if (!number) throw InputError("its column has a scale, so it holds only numbers");
        const double value = static_cast<double>(number->digits) / static_cast<double>(number->divisor);
        return copy_.spelt_for(*edit.row, place, fmt::format("{:.15g}", value / scale->second));
    }

    /// Whether a cell shows its number with a percent sign, which the new number then gets too.
    [[nodiscard]] bool has_percent_sign(const CellEdit& edit) const {
        const std::string_view old = edit.row->at(sheet_.place_of(edit.column));
        return old.ends_with('%') && looks_like_number(old) && looks_like_number(edit.text);
    }

    /// Throws InputError if the cell cannot take the edit.
    void check_edit(const CellEdit& edit, const ChangedSetting& change) const {
        copy_.check(*edit.row, sheet_.place_of(edit.column), edit.text);
        const CellRange shared = copy_.range_at(*edit.row, sheet_.place_of(edit.column));
        // A merged cell, or a column that is mapped to several keys, gives one value to all of them.
        const std::vector<CsvRow>& rows = sheet_.rows();
        auto row = std::partition_point(rows.begin(), rows.end(),
                                        [&](const CsvRow& one) { return one.line < shared.first.row; });
        for (; row != rows.end() && row->line <= shared.last.row; ++row) {
            for (const std::string& column : sheet_.columns_between(shared.first.column, shared.last.column)) {
                const bool is_own = &*row == edit.row && column == edit.column;
                if (is_own ||
                    (!has_entries() && edit.column == change.key.name && is_tuned_alike(*row, column, change)))
                    continue;
                throw InputError(
                    fmt::format("the {}cell {} also gives {}, which the tuning does not set to the same value",
                                shared.first != shared.last ? "merged " : "", shared.text(), path_of(*row, column)));
            }
        }
    }

    [[nodiscard]] bool is_tuned_alike(const CsvRow& row, const std::string& column,
                                      const ChangedSetting& change) const {
        const Key* key = find_key(table_.keys, column);
        const auto tuned = change.tuned.rows(table_).find(name_of_row(table_, sheet_, row));
        return key != nullptr && tuned != change.tuned.rows(table_).end() &&
               change.tuned.effective(table_, tuned->second, *key) == change.after;
    }

    [[nodiscard]] bool is_filled(const ChangedSetting& change, std::string_view column) const {
        return !sheet_.text(*rows_of(change).front(), column).empty();
    }

    /// Several columns may be able to give one key. Returns the column that does, or "" if the table has none of them.
    [[nodiscard]] std::string column_for(const ChangedSetting& change) const {
        const std::string& key = change.key.name;
        std::vector<std::string> columns{key};
        if (is_pair(change.key)) columns = {pair_columns(change.key).first, pair_columns(change.key).second, key};
        if (change.is_of_speed()) columns.emplace_back("base_speed");
        if (key == "script") columns.emplace_back("script_id");
        if (key == "kind" || key == "rank") columns.emplace_back(npc_type_column);
        std::erase_if(columns, [&](const std::string& column) { return !sheet_.has(column); });
        const auto filled =
            std::find_if(columns.begin(), columns.end(), [&](const auto& one) { return is_filled(change, one); });
        // `base_speed` is one number for both speeds, so the key's own column is the better place.
        if (filled != columns.end() && *filled == "base_speed" && sheet_.has(key)) return key;
        return filled != columns.end() ? *filled : columns.empty() ? "" : columns.front();
    }

    [[nodiscard]] CellEdits row_edits(const ChangedSetting& change) const {
        const CsvRow* row = rows_of(change).front();
        if (kind_ == "formulas")
            return {{row, "formula", text_for_cell(change.key, change.after, ""), change.after.is<double>()}};
        const std::string column = column_for(change);
        if (column == sheet_.naming_column()) throw InputError("that column names the row");
        if (column == "base_speed") return {{row, column, std::to_string(change.base_speed())}};
        if (column == "script_id") return {{row, column, std::to_string(change.script_id())}};
        if (column == npc_type_column) return {{row, column, classic_number(change)}};
        if (is_pair(change.key) && column != change.key.name) return pair_edits(change, *row);
        return {{row, change.key.name, text_for_cell(change.key, change.after, sheet_.text(*row, change.key.name)),
                 change.after.is<double>()}};
    }

    static std::string classic_number(const ChangedSetting& change) {
        for (std::size_t i = 0; i < classic_types.size(); ++i) {
            if (change.tuned_value("kind").text() == classic_types[i].kind &&
                change.tuned_value("rank").text() == classic_types[i].rank)
                return std::to_string(i + 1);
        }
        throw InputError("npcType has no number for that kind and rank");
    }

    [[nodiscard]] CellEdits pair_edits(const ChangedSetting& change, const CsvRow& row) const {
        if (change.after.is_null()) throw InputError("no cell reads back as that value");
        const auto [x_column, y_column] = pair_columns(change.key);
        CellEdits edits;
        for (const std::size_t i : {0U, 1U}) {
            const std::string& column = i == 0 ? x_column : y_column;
            const std::string old = sheet_.whole_text(row, column);
            const std::string new_text = change.after.list()[i].to_toml();
            const bool empty_will_do = old.empty() && new_text == "0" && change.key.type == KeyType::extent;
            if (parse_integer(old) != parse_integer(new_text) && !empty_will_do)
                edits.push_back({&row, column, new_text});
        }
        return edits;
    }

    /// Reads a row of a table of entries as an entry's members. A member that does not parse is null.
    [[nodiscard]] EntryMembers members_in(const CsvRow& row, const std::vector<Key>& keys) const {
        EntryMembers members;
        for (const Key& member : keys) {
            const Value old = cell_value(sheet_, row, member);
            Diagnostics unused;
            members.push_back(old.is_null() ? member.fallback
                                            : coerce(member, old, member.name, {}, unused).value_or(Value()));
        }
        return members;
    }

    /// Entries are written to their rows in order. Drop entries have no order, so each goes to the row that is most
    /// like it.
    [[nodiscard]] CellEdits entry_edits(const ChangedSetting& change) const {
        const std::vector<const CsvRow*>& rows = rows_of(change);
        if (change.after.is_null() || change.after.list().size() != rows.size() ||
            change.before.list().size() != rows.size())
            throw InputError(fmt::format("it has {} rows for the {}, and rows are never added or removed", rows.size(),
                                         kind_ == "drops" ? "group" : "list"));
        const Value::List& entries = change.after.list();
        std::vector<Key> keys = change.key.members;
        std::erase_if(keys, [](const Key& key) { return key.is_pattern(); });
        for (const Value* list : {&change.before, &change.after}) {
            for (const Value& entry : list->list()) {
                for (const auto& [name, member] : entry.object()) {
                    if (find_key(keys, name) == nullptr) keys.push_back(*find_key(change.key.members, name));
                }
            }
        }
        std::vector<EntryMembers> old(rows.size());
        std::vector<EntryMembers> tuned(rows.size());
        std::vector<std::pair<std::size_t, std::size_t>> pairs;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            old[i] = members_in(*rows[i], keys);
            for (const Key& key : keys) tuned[i].push_back(entries[i][key.name]);
            pairs.emplace_back(i, i);
        }
        CellEdits edits;
        for (const auto& [r, e] : kind_ == "drops" ? pair_by_similarity(keys, old, tuned) : pairs) {
            for (std::size_t i = 0; i < keys.size(); ++i) {
                if (old[r][i] == tuned[e][i]) continue;
                const std::string text = text_for_cell(keys[i], tuned[e][i], sheet_.text(*rows[r], keys[i].name));
                edits.push_back({rows[r], keys[i].name, text, tuned[e][i].is<double>()});
            }
        }
        return edits;
    }

    std::shared_ptr<TableFile> file_;
    std::string kind_;
    const Table& table_;
    Diagnostics repeated_warnings_;
    Sheet sheet_;
    EditedTable copy_;
    std::map<std::string, std::vector<const CsvRow*>> rows_;
};

} // namespace

std::unique_ptr<ExportedFile> export_table(const DataFile& file, SharedWorkbooks& workbooks) {
    return std::make_unique<ExportedTable>(file, workbooks);
}

} // namespace npcsim
