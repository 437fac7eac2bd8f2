#include "settings/schema/layer.hpp"

#include "settings/numbers.hpp"
#include "settings/schema/changes.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace npcsim {
namespace {

/// Whether an assignment changes the earlier value, and does not give a new one.
bool is_relative(const Assignment& assignment) {
    return is_relative_change(*assignment.key, assignment.value, assignment.sign_is_relative,
                              assignment.origin.is(Source::Kind::option));
}

/// Returns an assignment's text if it is a signed number or time, and "" otherwise.
std::string_view signed_text(const Assignment& assignment) {
    const bool could_be_relative = is_relative_change(*assignment.key, assignment.value, true);
    return could_be_relative && !is_relative(assignment) ? trimmed(assignment.value.text()) : "";
}

/// Whoever writes a negative number that is refused probably wants to subtract, or means "none".
std::string advice_on_minus(const Assignment& assignment, std::string_view text) {
    const std::string relative =
        fmt::format("{}-={}", assignment.table->path_of(assignment.row, assignment.key->name), text.substr(1));
    return assignment.origin.is(Source::Kind::option)
               ? fmt::format(". To subtract from the earlier value, write {}.", relative)
               : fmt::format(
                     R"(. Leave it empty for the default. If {0} means "not set" in this file, give it blank = )"
                     R"(["{0}"]. To subtract from the default, use --set {1}.)",
                     text, relative);
}

/// A studio's column or property may have the name of a key and another meaning, as "Gold" for a sum of coins has.
std::string advice_on_meaning(const Assignment& assignment) {
    const bool is_in_table = !assignment.sign_is_relative && !assignment.origin.is(Source::Kind::option);
    const bool takes_few_words = assignment.key->type == KeyType::flag || assignment.key->type == KeyType::choice;
    return is_in_table && takes_few_words ? ". If the name means something else here, list it under ignore." : "";
}

class LayerWriter {
public:
    LayerWriter(Settings& settings, Diagnostics& diagnostics) : settings_(settings), diagnostics_(diagnostics) {}

    void write(const Layer& layer) {
        // 1. Plain values of named rows come first, since they make the rows, tags and bases that the rest depend on.
        const bool has_selectors =
            std::any_of(layer.begin(), layer.end(), [](const Assignment& one) { return is_selector(one.row); });
        for (const Assignment& assignment : layer) {
            if (!is_selector(assignment.row) && check_row_name(assignment)) write_named(assignment, has_selectors);
        }
        // 2. Selectors claim the keys that nothing more specific has set.
        for (const Assignment& assignment : layer) {
            if (is_selector(assignment.row)) claim_selected(assignment);
        }
        // 3. All new values are worked out before any is stored. Otherwise a row would get a change twice: once through
        //    its base, and once itself.
        for (Claim& claim : claims_) {
            if (claim.rank != Claim::stored) claim.value = value_for(claim);
        }
        for (const Claim& claim : claims_) {
            if (!claim.value.is_null()) store(*claim.assignment, claim.row->first, claim.row->second, claim.value);
        }
    }

private:
    /// Of the assignments so far that set one key of one row, the one that wins.
    struct Claim {
        /// A later rank is more specific, and beats an earlier one.
        enum Rank : std::uint8_t {
            every_row, // by the selector "*"
            tagged,    // by a selector "@tag"
            relative,  // by the row's name, with a relative change
            stored,    // by the row's name, with a plain value that is stored already
        };

        const Assignment* assignment;
        Settings::Rows::value_type* row;
        Rank rank;
        Value value; // the value to store, once it is worked out; null if there is none
    };

    /// The rows that each selector, "*" or "@tag", matches.
    using SelectedRows = std::map<std::string, std::vector<Settings::Rows::value_type*>>;

    /// Returns whether the row's name is valid. A bad name is reported once for the row, and not again for each key.
    bool check_row_name(const Assignment& assignment) {
        const std::string& row = assignment.row;
        if (assignment.table->row_word != "ID") return true;
        const std::int64_t id = parse_integer(row).value_or(-1);
        if (id >= 0 && std::to_string(id) == row) return true;
        const std::string problem = problem_with_text_id(assignment);
        if (!problem.empty() && assignment.key == nullptr)
            diagnostics_.error(assignment.origin, fmt::format("'{}': {}", assignment.table->path_of(row), problem));
        return problem.empty();
    }

    /// A change that calls a type by its label must not make a new type, which nothing would spawn.
    [[nodiscard]] std::string problem_with_text_id(const Assignment& assignment) const {
        const std::string& row = assignment.row;
        if (trimmed(row) != row || row.empty() || parse_decimal(row) || row.starts_with('#') ||
            row.find('|') != std::string::npos)
            return "an NPC type is named by a whole number or a word, such as npc.1001 or npc.wolf";
        const Settings::Rows& types = settings_.rows(*assignment.table);
        const bool is_change = assignment.origin.is(Source::Kind::option) || assignment.origin.is(Source::Kind::tuning);
        if (!is_change || types.contains(row)) return "";
        for (const auto& [id, type] : types) {
            const Value& label = type.value("name");
            if (lower_case(id) == lower_case(row) || (!label.is_null() && lower_case(label.text()) == lower_case(row)))
                return fmt::format("no NPC type has this id. Did you mean npc.{}?", id);
        }
        return "";
    }

    void write_named(const Assignment& assignment, bool layer_has_selectors) {
        const auto [row, is_new] = settings_.rows(*assignment.table).try_emplace(assignment.row);
        if (is_new || row->second.origin.source == nullptr) row->second.origin = assignment.origin;
        if (assignment.key == nullptr) return;
        // A change to a part of a list waits for the bases too, since the list may be inherited.
        if (is_relative(assignment) ||
            (is_partial_change(*assignment.key, assignment.value) && assignment.key->type == KeyType::rows))
            return claim(assignment, *row, Claim::relative);
        const KeyType type = assignment.key->type;
        store(assignment, row->first, row->second,
              type == KeyType::grid ? value_for({&assignment, &*row, Claim::relative, {}})
              : type == KeyType::table_files || type == KeyType::file ? with_earlier_options(assignment, row->second)
                                                                      : assignment.value);
        if (layer_has_selectors) claim(assignment, *row, Claim::stored);
    }

    /// `tables.npcs.file = "b.csv"` keeps the options of the file that it replaces. `tables.npcs = "b.csv"` does not,
    /// and so gets a warning.
    Value with_earlier_options(const Assignment& assignment, const Row& row) {
        const Setting* earlier = row.find(assignment.key->name);
        if (earlier == nullptr || !earlier->value.is<Value::Object>()) return assignment.value;
        Value value = assignment.value;
        const bool keeps = value["file"].is<std::string>() && value.object().size() == 1;
        if (!keeps && !value.is<std::string>()) return value;
        const std::string file = (keeps ? value["file"] : value).text();
        std::vector<std::string> dropped;
        for (const auto& [name, option] : earlier->value.object()) {
            if (name == "file" || (name == "sheet" && !lower_case(file).ends_with(".xlsx"))) continue;
            if (keeps) value.add(name, option);
            else dropped.push_back(name);
        }
        if (!dropped.empty()) {
            const std::string path = assignment.table->path_of(assignment.row, assignment.key->name);
            diagnostics_.warn("files are read without the earlier options", assignment.origin,
                              fmt::format("{0} is read without the options that {1} had: {2}. To keep them, set "
                                          "{1}.file instead.",
                                          file, path, fmt::join(dropped, ", ")));
        }
        return value;
    }

    /// Checks a value against its key's type and range, and stores it if it passes.
    void store(const Assignment& assignment, const std::string& name, Row& row, const Value& value) {
        if (value.is_null()) return;
        const std::string path = assignment.table->path_of(name, assignment.key->name);
        const std::string_view text = signed_text(assignment);
        const Value unsigned_value = text.starts_with('+') ? Value(text.substr(1)) : Value();
        const Value& given = unsigned_value.is_null() ? value : unsigned_value;
        const std::string advice =
            text.starts_with('-') ? advice_on_minus(assignment, text) : advice_on_meaning(assignment);
        std::optional<Value> checked = coerce(*assignment.key, given, path, assignment.origin, diagnostics_, advice);
        if (checked) row.set(*assignment.key, std::move(*checked), assignment.origin);
    }

    /// Lets an assignment compete for one key of one row. Two of equal rank that disagree are an error.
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

    /// The claim's plain value, or the result of its relative change. Null if there is no earlier value to change.
    Value value_for(const Claim& claim) {
        const Assignment& assignment = *claim.assignment;
        const Key& key = *assignment.key;
        const bool is_partial = is_partial_change(key, assignment.value);
        if (!is_partial && !is_relative(assignment)) return assignment.value;
        const std::string path = assignment.table->path_of(claim.row->first, key.name);
        const Value& old = earlier_value(*assignment.table, claim.row->second, key);
        try {
            if (is_partial) return patched(key, old, assignment.value, assignment.sign_is_relative);
            if (old.is_null()) throw InputError("has no value to change. Give it a number.");
        } catch (const InputError& problem) {
            // A selector skips the rows that have nothing to change.
            if (claim.rank == Claim::relative) diagnostics_.error(assignment.origin, path + ' ' + problem.what());
            return {};
        }
        Value updated = changed_by(key, old, assignment.value.text());
        // A sweep or a search over factors passes through 1 on purpose.
        if (assignment.value.text() != "*1" &&
            updated == (key.type == KeyType::duration ? Value(old.to_toml() + "ms") : old)) {
            diagnostics_.warn("relative changes round to nothing", assignment.origin,
                              fmt::format("{} stays {}: the change {} rounds to nothing", path, old.to_toml(),
                                          assignment.value.text()));
        }
        return updated;
    }

    /// An actor that does not set a stat has the stat's formula or its default.
    [[nodiscard]] const Value& earlier_value(const Table& table, const Row& row, const Key& key) const {
        static const Value zero = 0;
        const Value& own = settings_.effective(table, row, key);
        if (!own.is_null() || !key.name.starts_with("stats.")) return own;
        const auto stat = settings_.rows("stat").find(key.name.substr(key.name.find('.') + 1));
        if (stat == settings_.rows("stat").end()) return zero;
        const Value& fallback = stat->second.value(stat->second.find("formula") != nullptr ? "formula" : "default");
        return fallback.is_null() ? zero : fallback;
    }

    Settings& settings_;
    Diagnostics& diagnostics_;
    std::vector<Claim> claims_;
    std::map<std::pair<const Row*, const Key*>, std::size_t> claim_index_;
    std::map<const Table*, SelectedRows> selected_rows_;
};

} // namespace

void apply_layer(Settings& settings, const Layer& layer, Diagnostics& diagnostics) {
    LayerWriter(settings, diagnostics).write(layer);
}

} // namespace npcsim
