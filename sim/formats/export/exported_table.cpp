#include "formats/export/exported_file.hpp"

#include "core/error.hpp"
#include "formats/io/encoding.hpp"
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
    std::string text = plain_cell_text(value, is_pair(key) || key.type == KeyType::rect ? "," : "|");
    Diagnostics unused;
    const std::optional<Value> read_back =
        text.empty() ? key.fallback : coerce(key, trimmed(text), key.name, {}, unused);
    if (!(read_back == value)) throw InputError("no cell reads back as that value");
    return key.type == KeyType::integer && old.ends_with('%') && !text.empty() ? text + '%' : text;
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
    ExportedTable(const DataFile& file, TableFileCache& cache)
        : file_(cache.open(file.path, [&] { return read_file(file.path); })), kind_(file.kind),
          table_(table_for(file.kind)),
          sheet_(*file_, columns_for(file.kind, file.options, file_->origin(), file.declared), repeated_warnings_) {
        for (const CsvRow& row : sheet_.rows()) {
            if (has_entries()) {
                const auto [owner, name] = owner_of_entry(kind_, sheet_, row);
                rows_[table_named(owner.table).path_of(name)].push_back(&row);
            } else {
                rows_[kind_ == "formulas" ? table_.path_of("", name_of_row(sheet_, row))
                                          : table_.path_of(name_of_row(sheet_, row))]
                    .push_back(&row);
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
        const CellEdits edits = has_entries() ? entry_edits(change) : row_edits(change);
        std::vector<std::string> by_hand;
        for (const CellEdit& edit : edits) {
            if (!sheet_.has(edit.column)) throw InputError(fmt::format("it has no column '{}'. Add one", edit.column));
            by_hand.push_back(
                fmt::format("{}{} to {}", column_letters(sheet_.place_of(edit.column)), edit.row->line, edit.text));
        }
        if (file_->is_workbook() && !edits.empty()) {
            throw InputError(
                fmt::format("a workbook is not rewritten, since its formulas would go stale. In {}, set {}",
                            sheet_.origin_of({}).describe(), fmt::join(by_hand, ", ")));
        }
        for (const CellEdit& edit : edits) edits_[edit.row][sheet_.place_of(edit.column)] = edit.text;
    }

    [[nodiscard]] bool is_edited() const override { return !edits_.empty(); }

    [[nodiscard]] std::string bytes() const override {
        if (edits_.empty()) return file_->bytes();
        const auto [text, encoding] = decode_verbatim(file_->bytes(), file_->origin());
        std::string edited;
        std::size_t copied = 0;
        for (const auto& [row, cells] : edits_) {
            std::size_t width = row->spans.size();
            for (const auto& [place, new_text] : cells) {
                const std::string_view old = old_cell(text, *row, place);
                const auto begin = static_cast<std::size_t>(old.data() - text.data());
                edited.append(text, copied, begin - copied);
                for (; width <= place; ++width) edited += sheet_.delimiter();
                edited += csv_cell(new_text, old.starts_with('"'));
                copied = begin + old.size();
            }
        }
        edited.append(text, copied);
        const std::optional<std::string> encoded = transcode(edited, "UTF-8", encoding);
        if (!encoded || transcode(text, "UTF-8", encoding) != file_->bytes())
            fail(file_->origin(), "it cannot be written back in its own encoding. Save it as UTF-8.");
        return *encoded;
    }

private:
    [[nodiscard]] bool has_entries() const { return !list_owners(kind_).empty(); }
    [[nodiscard]] const std::vector<const CsvRow*>& rows_of(const ChangedSetting& change) const {
        return rows_.at(kind_ == "formulas" ? table_.path_of("", change.key.name) : change.table.path_of(change.row));
    }

    /// Returns a cell's text without the blanks round it. If the row is too short, returns an empty view at its end.
    static std::string_view old_cell(std::string_view text, const CsvRow& row, std::size_t place) {
        if (place >= row.spans.size()) return text.substr(row.spans.back().end, 0);
        return trimmed(text.substr(row.spans[place].begin, row.spans[place].end - row.spans[place].begin));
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
        if (kind_ == "formulas") return {{row, "formula", text_for_cell(change.key, change.after, "")}};
        const std::string column = column_for(change);
        if (column == sheet_.naming_column()) throw InputError("that column names the row");
        if (column == "base_speed") return {{row, column, std::to_string(change.base_speed())}};
        if (column == "script_id") return {{row, column, std::to_string(change.script_id())}};
        if (column == npc_type_column) return {{row, column, classic_number(change)}};
        if (is_pair(change.key) && column != change.key.name) return pair_edits(change, *row);
        return {{row, change.key.name, text_for_cell(change.key, change.after, sheet_.text(*row, change.key.name))}};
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
            const std::string old = sheet_.number_text(row, column);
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
                if (!(old[r][i] == tuned[e][i]))
                    edits.push_back({rows[r], keys[i].name, text_for_cell(keys[i], tuned[e][i], "")});
            }
        }
        return edits;
    }

    std::shared_ptr<TableFile> file_;
    std::string kind_;
    const Table& table_;
    Diagnostics repeated_warnings_;
    Sheet sheet_;
    std::map<std::string, std::vector<const CsvRow*>> rows_;
    std::map<const CsvRow*, std::map<std::size_t, std::string>> edits_; // in the order of the text
};

} // namespace

std::unique_ptr<ExportedFile> export_table(const DataFile& file, TableFileCache& cache) {
    return std::make_unique<ExportedTable>(file, cache);
}

} // namespace npcsim
