#include "settings/schema/layer.hpp"

#include "settings/numbers.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

bool is_selector(std::string_view row) { return row == "*" || row.starts_with('@'); }

/// Turns a tree into assignments. The schema says where a table ends and a value begins.
class TreeReader {
public:
    TreeReader(const Origin& origin, Diagnostics& diagnostics) : origin_(origin), diagnostics_(diagnostics) {}

    Layer read(const Value& tree) {
        const Table& top = table_named("");
        for (const auto& [name, value] : tree.object()) {
            const Table* table = name.empty() ? nullptr : find_table(name);
            if (table == nullptr) read_key(top, "", name, value);
            else if (!is_table(value, name)) continue;
            else if (!table->has_rows()) read_row(*table, "", value);
            else read_rows(*table, "", value);
        }
        return std::move(layer_);
    }

private:
    bool is_table(const Value& value, const std::string& path) {
        if (value.is<Value::Object>()) return true;
        diagnostics_.error(origin_.at(value.line),
                           fmt::format("'{0}' must be a table of keys, written [{0}], not {1}", path, value.to_toml()));
        return false;
    }

    void read_rows(const Table& table, const std::string& prefix, const Value& rows) {
        for (const auto& [name, row] : rows.object()) {
            if (!row.is<Value::Object>() && find_key(table.keys, name) != nullptr) {
                diagnostics_.error(origin_.at(row.line), fmt::format("'{0}.{1}' names no row. Write {0}.{2}.{1}.",
                                                                     table.name, name, table.row_word));
            } else if (table.name == "expect" && is_table(row, table.path_of(prefix + name))) {
                read_expectation(table, prefix + name, row);
            } else if (is_table(row, table.path_of(prefix + name))) {
                read_row(table, name, row);
            }
        }
    }

    // A metric's name has dots in it, which TOML reads as tables within tables.
    void read_expectation(const Table& table, const std::string& metric, const Value& tree) {
        Value bounds;
        Value longer_names = Value::Object{};
        for (const auto& [name, value] : tree.object())
            (value.is<Value::Object>() ? longer_names : bounds).add(name, value);
        bounds.line = tree.line;
        if (!bounds.is_null() || tree.object().empty()) read_row(table, metric, bounds.is_null() ? tree : bounds);
        read_rows(table, metric + '.', longer_names);
    }

    void read_row(const Table& table, const std::string& row, const Value& keys) {
        if (!is_selector(row)) layer_.push_back({&table, row, nullptr, {}, origin_.at(keys.line)});
        for (const auto& [name, value] : keys.object()) read_key(table, row, name, value);
    }

    void read_key(const Table& table, const std::string& row, const std::string& name, const Value& value) {
        if (const Key* key = find_key(table.keys, name)) {
            layer_.push_back({&table, row, key, value, origin_.at(value.line), true});
            return;
        }
        // Keys such as `area.radius` make a table within the row.
        const auto is_within = [&](const Key& key) { return key.name.starts_with(name + '.'); };
        if (std::any_of(table.keys.begin(), table.keys.end(), is_within)) {
            if (!is_table(value, table.path_of(row, name))) return;
            for (const auto& [part, member] : value.object()) read_key(table, row, name + '.' + part, member);
            return;
        }
        std::vector<std::string> known = names_of(table.keys);
        if (table.name.empty()) {
            for (const Table& other : all_tables()) {
                if (!other.name.empty()) known.push_back(other.name);
            }
        }
        diagnostics_.error(origin_.at(value.line), unknown_key_message(table.path_of(row, name), name, known));
    }

    const Origin& origin_;
    Diagnostics& diagnostics_;
    Layer layer_;
};

/// Parses a numeric key's text as a relative change, whatever the assignment says that a sign means.
std::optional<RelativeChange> parsed_as_relative(const Assignment& assignment) {
    const KeyType type = assignment.key->type;
    const bool numeric = type == KeyType::integer || type == KeyType::duration || type == KeyType::extent;
    if (!numeric || !assignment.value.is<std::string>()) return std::nullopt;
    return parse_relative(assignment.value.text(), type == KeyType::duration);
}

std::optional<RelativeChange> relative_change(const Assignment& assignment) {
    const std::optional<RelativeChange> change = parsed_as_relative(assignment);
    return change && (change->multiplies || assignment.sign_is_relative) ? change : std::nullopt;
}

/// Returns an assignment's text if it is a signed number or time, and "" otherwise.
std::string_view signed_text(const Assignment& assignment) {
    return parsed_as_relative(assignment) && !relative_change(assignment) ? trimmed(assignment.value.text()) : "";
}

/// Whoever writes a negative number that is refused probably wants to subtract, or means "none".
std::string advice_on_minus(const Assignment& assignment, std::string_view text) {
    const std::string relative =
        fmt::format("{}-={}", assignment.table->path_of(assignment.row, assignment.key->name), text.substr(1));
    return assignment.origin.is(Source::Kind::option)
               ? fmt::format(". To subtract from the earlier value, write {}.", relative)
               : fmt::format(". Leave it empty for the default. To subtract from that, use --set {}.", relative);
}

class LayerWriter {
public:
    LayerWriter(Settings& settings, Diagnostics& diagnostics) : settings_(settings), diagnostics_(diagnostics) {}

    // Plain values of named rows are stored first, since they make the rows, tags and bases that other assignments
    // depend on. Selectors and relative changes are then all worked out before any is stored, so that a row does not
    // get a change a second time through its base.
    void write(const Layer& layer) {
        const bool has_selectors =
            std::any_of(layer.begin(), layer.end(), [](const Assignment& one) { return is_selector(one.row); });
        for (const Assignment& assignment : layer) {
            if (is_selector(assignment.row) || !has_valid_row_name(assignment)) continue;
            const auto [row, is_new] = settings_.rows(*assignment.table).try_emplace(assignment.row);
            if (is_new || row->second.origin.source == nullptr) row->second.origin = assignment.origin;
            if (assignment.key == nullptr) continue;
            const bool relative = relative_change(assignment).has_value();
            if (!relative) store(assignment, row->first, row->second, assignment.value);
            if (relative || has_selectors) claim(assignment, *row, relative ? Claim::relative : Claim::stored);
        }
        for (const Assignment& assignment : layer) {
            if (is_selector(assignment.row)) claim_selected(assignment);
        }
        for (Claim& claim : claims_) {
            if (claim.rank != Claim::stored) claim.value = value_for(claim);
        }
        for (const Claim& claim : claims_) {
            if (!claim.value.is_null()) store(*claim.assignment, claim.row->first, claim.row->second, claim.value);
        }
    }

private:
    /// The most specific assignment so far that sets one key of one row.
    struct Claim {
        enum Rank : std::uint8_t { every_row, tagged, relative, stored };

        const Assignment* assignment;
        Settings::Rows::value_type* row;
        Rank rank;
        Value value;
    };

    /// The rows that each selector, "*" or "@tag", matches.
    using SelectedRows = std::map<std::string, std::vector<Settings::Rows::value_type*>>;

    bool has_valid_row_name(const Assignment& assignment) {
        const std::string& row = assignment.row;
        if (assignment.table->row_word != "ID") return true;
        const std::int64_t id = parse_integer(row).value_or(-1);
        if (id >= 0 && id <= max_number && std::to_string(id) == row) return true;
        if (assignment.key == nullptr) {
            diagnostics_.error(assignment.origin,
                               fmt::format("'{}': an NPC type is named by a whole number, such as npc.1001",
                                           assignment.table->path_of(row)));
        }
        return false;
    }

    void store(const Assignment& assignment, const std::string& name, Row& row, const Value& value) {
        const std::string path = assignment.table->path_of(name, assignment.key->name);
        const std::string_view text = signed_text(assignment);
        const auto check = [&](const Value& given, std::string_view advice) {
            return coerce(*assignment.key, given, path, assignment.origin, diagnostics_, advice);
        };
        std::optional<Value> checked = text.starts_with('+') ? check(text.substr(1), "")
                                       : text.empty()        ? check(value, "")
                                                             : check(value, advice_on_minus(assignment, text));
        if (checked) row.set(*assignment.key, std::move(*checked), assignment.origin);
    }

    void claim(const Assignment& assignment, Settings::Rows::value_type& row, Claim::Rank rank) {
        const auto [index, is_new] = claim_index_.try_emplace({&row.second, assignment.key}, claims_.size());
        if (is_new) claims_.push_back({&assignment, &row, rank, {}});
        Claim& held = claims_[index->second];
        if (rank > held.rank) held = {&assignment, &row, rank, {}};
        if (rank == held.rank && !(assignment.value == held.assignment->value)) {
            diagnostics_.error(
                assignment.origin,
                fmt::format("{} is set by both {} and {}. Set it for that row itself, or in a later tuning.",
                            assignment.table->path_of(row.first, assignment.key->name), held.assignment->row,
                            assignment.row));
        }
    }

    void claim_selected(const Assignment& assignment) {
        const SelectedRows& selected = rows_by_selector(*assignment.table);
        const auto rows = selected.find(assignment.row);
        if (rows == selected.end()) {
            diagnostics_.error(assignment.origin,
                               fmt::format("'{}' matches no row", assignment.table->path_of(assignment.row)));
            return;
        }
        for (Settings::Rows::value_type* row : rows->second)
            claim(assignment, *row, assignment.row == "*" ? Claim::every_row : Claim::tagged);
    }

    /// Indexes a table on first use, by when the layer has made all its rows and tags.
    const SelectedRows& rows_by_selector(const Table& table) {
        const auto [entry, is_new] = selected_rows_.try_emplace(&table);
        SelectedRows& selected = entry->second;
        if (!is_new) return selected;
        for (auto& row : settings_.rows(table)) {
            selected["*"].push_back(&row);
            const Value& tags = row.second.value("tags");
            if (tags.is_null()) continue;
            for (const Value& tag : tags.list()) {
                auto& tagged = selected['@' + tag.text()];
                if (tagged.empty() || tagged.back() != &row) tagged.push_back(&row);
            }
        }
        return selected;
    }

    Value value_for(const Claim& claim) {
        const Assignment& assignment = *claim.assignment;
        const std::optional<RelativeChange> change = relative_change(assignment);
        if (!change) return assignment.value;
        const std::string path = assignment.table->path_of(claim.row->first, assignment.key->name);
        const Value& old = settings_.effective(*assignment.table, claim.row->second, *assignment.key);
        if (old.is_null()) {
            if (claim.rank == Claim::relative)
                diagnostics_.error(assignment.origin, path + " has no value to change. Give it a number.");
            return {};
        }
        const auto changed = [&](const Value& number) { return Value(change->applied_to(number.integer())); };
        const Value updated =
            old.is<Value::List>() ? Value::List{changed(old.list()[0]), changed(old.list()[1])} : changed(old);
        if (updated == old) {
            diagnostics_.warn("relative changes round to nothing", assignment.origin,
                              fmt::format("{} stays {}: the change {} rounds to nothing", path, old.to_toml(),
                                          assignment.value.text()));
        }
        return assignment.key->type == KeyType::duration ? Value(updated.to_toml() + "ms") : updated;
    }

    Settings& settings_;
    Diagnostics& diagnostics_;
    std::vector<Claim> claims_;
    std::map<std::pair<const Row*, const Key*>, std::size_t> claim_index_;
    std::map<const Table*, SelectedRows> selected_rows_;
};

} // namespace

Layer layer_from_tree(const Value& tree, const Origin& origin, Diagnostics& diagnostics) {
    return TreeReader(origin, diagnostics).read(tree);
}

void apply_layer(Settings& settings, const Layer& layer, Diagnostics& diagnostics) {
    LayerWriter(settings, diagnostics).write(layer);
}

} // namespace npcsim
