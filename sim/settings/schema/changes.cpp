#include "settings/schema/changes.hpp"

#include "core/error.hpp"
#include "settings/numbers.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>
#include <map>

namespace npcsim {
namespace {

const Key& cell_key() {
    static const Key key{.name = "",
                         .type = KeyType::decimal,
                         .meaning = "",
                         .range = {},
                         .fallback = {},
                         .choices = {},
                         .members = {},
                         .takes_formula = true};
    return key;
}

Value patched_leaf(const Key& key, const Value& old, const Value& change, bool sign_is_relative,
                   std::string_view name) {
    if (!is_relative_change(key, change, sign_is_relative)) return change;
    if (old.is_null()) throw InputError(fmt::format("has no value at {} to change. Give it a number.", name));
    return changed_by(key, old, change.text());
}

Value patched_cells(const Value& old, const Value& change, bool sign_is_relative) {
    std::map<std::string, Value> cells;
    for (const auto& [label, cell] : old.is<Value::Object>() ? old.object() : Value::Object{}) cells[label] = cell;
    for (const auto& [label, cell] : change.object()) {
        Value& own = cells[label];
        own = cell.is<Value::Object>()
                  ? patched_cells(own, cell, sign_is_relative)
                  : patched_leaf(cell_key(), own.is_number() ? own : Value(), cell, sign_is_relative, label);
    }
    Value::Object merged;
    for (auto& [label, cell] : cells) merged.push_back({label, std::move(cell)});
    return merged;
}

void patch_entry(const Key& list, const Value& old, Value& entry, const std::string& prefix, const Value& change,
                 bool sign_is_relative) {
    for (const auto& [part, value] : change.object()) {
        const std::string name = prefix + part;
        const Key* key = find_key(list.members, name);
        if (key == nullptr && value.is<Value::Object>())
            patch_entry(list, old, entry, name + '.', value, sign_is_relative);
        else entry.set(name, key != nullptr ? patched_leaf(*key, old[name], value, sign_is_relative, name) : value);
    }
}

} // namespace

bool is_relative_change(const Key& key, const Value& value, bool sign_is_relative, bool minus_is_relative) {
    const bool is_numeric = key.type == KeyType::integer || key.type == KeyType::duration ||
                            key.type == KeyType::extent || key.takes_formula;
    if (!is_numeric || !value.is<std::string>()) return false;
    const std::string_view text = trimmed(value.text());
    if (const std::optional<RelativeChange> change = parse_relative(text, key.type == KeyType::duration))
        return change->multiplies || sign_is_relative;
    return key.takes_formula && text.size() > 1 &&
           (text[0] == '*' || (sign_is_relative && (text[0] == '+' || (text[0] == '-' && minus_is_relative))));
}

Value changed_by(const Key& key, const Value& old, std::string_view change) {
    const std::optional<RelativeChange> plain = parse_relative(change, key.type == KeyType::duration);
    if (!plain || old.is<std::string>()) {
        change = trimmed(change);
        std::string before = old.is<std::string>() ? old.text() : old.to_toml();
        if (before.starts_with('=')) before.erase(0, 1);
        const std::string operand =
            plain ? std::string(trimmed(change.substr(1))) : fmt::format("({})", trimmed(change.substr(1)));
        // As for a plain number, the change applies to the whole value, and the result goes to the nearest whole
        // number.
        return key.type == KeyType::integer ? fmt::format("round(floor({}) {} {})", before, change[0], operand)
                                            : fmt::format("({}) {} {}", before, change[0], operand);
    }
    if (key.type == KeyType::decimal) {
        const auto [digits, divisor] = plain->operand;
        const double scaled = plain->multiplies
                                  ? old.number() * static_cast<double>(digits)
                                  : old.number() * static_cast<double>(divisor) + static_cast<double>(digits);
        return scaled / static_cast<double>(divisor);
    }
    const auto changed = [&](const Value& number) { return Value(plain->applied_to(number.integer())); };
    if (old.is<Value::List>()) return Value::List{changed(old.list()[0]), changed(old.list()[1])};
    return key.type == KeyType::duration ? Value(changed(old).to_toml() + "ms") : changed(old);
}

bool is_partial_change(const Key& key, const Value& value) {
    if (!value.is<Value::Object>() || (key.type != KeyType::rows && key.type != KeyType::grid)) return false;
    const auto is_numbered = [](const Value::Member& member) {
        return parse_integer(member.name) && member.value.is<Value::Object>();
    };
    return key.type == KeyType::grid ||
           (!value.object().empty() && std::all_of(value.object().begin(), value.object().end(), is_numbered));
}

Value patched(const Key& key, const Value& old, const Value& change, bool sign_is_relative) {
    if (key.type == KeyType::grid) return patched_cells(old, change, sign_is_relative);
    Value::List entries = old.is_null() ? Value::List{} : as_written(key, old).list();
    for (const auto& [number, entry_change] : change.object()) {
        const std::int64_t place = parse_integer(number).value_or(0) - 1;
        if (place < 0 || place >= std::ssize(entries))
            throw InputError(fmt::format("has no entry {}. It has {}, which count from 1.", number, entries.size()));
        patch_entry(key, old.list()[place], entries[place], "", entry_change, sign_is_relative);
    }
    return entries;
}

} // namespace npcsim
