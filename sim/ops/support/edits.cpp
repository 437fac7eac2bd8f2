#include "ops/support/edits.hpp"

#include "formats/output/wording.hpp"

#include <fmt/format.h>
#include <map>

namespace npcsim::ops {
namespace {

std::string edited_value_text(const Value& value) {
    if (value.is_null()) return "unset";
    return value.is<std::int64_t>() ? grouped(value.integer()) : cell_text(value);
}

bool is_copied_from_base(const Settings::Rows& rows, const Row& row, const Key& key) {
    const auto base = row.value("base").is_null() ? rows.end() : rows.find(row.value("base").text());
    const Setting* own = row.find(key.name);
    const Setting* inherited = base != rows.end() ? base->second.find(key.name) : nullptr;
    return own != nullptr && inherited != nullptr && own->value == inherited->value &&
           own->origin.source == inherited->origin.source && own->origin.place == inherited->origin.place;
}

class EditList {
public:
    EditList(const Settings& before, const Settings& after) : before_(before), after_(after) {}

    void add_table(const Table& table) {
        const Settings::Rows& old_rows = before_.rows(table);
        for (const auto& [name, row] : after_.rows(table)) {
            const auto old = old_rows.find(name);
            if (old == old_rows.end())
                edits.push_back({table.path_of(name), row.origin.describe(), {}, Value::Object{}});
            else add_row(table, name, old->second, row);
        }
        for (const auto& [name, row] : old_rows) {
            if (!after_.rows(table).contains(name))
                edits.push_back({table.path_of(name), row.origin.describe(), Value::Object{}, {}});
        }
    }

    std::vector<Edit> edits;

private:
    void add_row(const Table& table, const std::string& name, const Row& old, const Row& row) {
        for (const Key& key : table.keys) {
            const Value& a = before_.effective(table, old, key);
            const Value& b = after_.effective(table, row, key);
            if (a == b || (is_copied_from_base(after_.rows(table), row, key) &&
                           is_copied_from_base(before_.rows(table), old, key)))
                continue;
            const std::string origin = row.origin_of(key.name).describe();
            for (const SettingDifference& one : differences(a, b)) {
                const std::string own_key = one.key.empty() ? key.name : key.name + '.' + one.key;
                const bool has_line = row.origin_of(key.name).place != 0;
                const auto [index, is_new] =
                    indices_.try_emplace(fmt::format("{} {} {} {} {}", has_line ? origin : name, table.name, own_key,
                                                     one.a.to_toml(), one.b.to_toml()),
                                         edits.size());
                if (is_new) edits.push_back({table.path_of(name, own_key), origin, one.a, one.b});
                else ++edits[index->second].other_rows;
            }
        }
    }

    const Settings& before_;
    const Settings& after_;
    std::map<std::string, std::size_t> indices_; // in `edits`, by all but the row
};

} // namespace

std::string Edit::text() const {
    constexpr std::size_t longest_shown = 120;
    std::string change = fmt::format("{} → {}", edited_value_text(before), edited_value_text(after));
    if (change.size() > longest_shown || change.find('\n') != std::string::npos) change = "changed";
    if (before == Value(Value::Object{}) && after.is_null()) change = "removed";
    if (after == Value(Value::Object{}) && before.is_null()) change = "added";
    return fmt::format("{} ({}) {}{}", key, origin, change,
                       other_rows == 0 ? "" : fmt::format(", and in {}", counted(other_rows, "other row")));
}

std::vector<Edit> edits_between(const Settings& before, const Settings& after) {
    EditList list(before, after);
    for (const Table& table : all_tables()) list.add_table(table);
    return std::move(list.edits);
}

} // namespace npcsim::ops
