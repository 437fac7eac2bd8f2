#include "replay/state/state_schema.hpp"

#include "core/error.hpp"
#include "world/state_records.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

FieldKind kind_named(const Value& name) {
    const std::optional<FieldKind> kind = from_word<FieldKind>(name.text());
    if (!kind) throw InputError("a field is of no known kind");
    return *kind;
}

Value::List to_list(const std::vector<std::string>& texts) { return {texts.begin(), texts.end()}; }

std::vector<std::string> to_texts(const Value& list) {
    std::vector<std::string> texts;
    for (const Value& text : list.list()) texts.push_back(text.text());
    return texts;
}

RecordSchema with_kinds(RecordSchema record) {
    for (const FieldInfo& field : record.fields) {
        if (field.tag >= max_fields) throw InputError("a field's tag is out of range");
        record.kinds[field.tag] = field.kind;
    }
    return record;
}

template <class Record> RecordSchema schema_of(std::string_view name) {
    RecordSchema record{std::string(name), std::nullopt, describe_fields<Record>(), {}};
    if constexpr (requires { Record::key; }) record.key = describe_field<decltype(Record::key)>(0, "").kind;
    if constexpr (std::is_same_v<Record, Item>) record.key = FieldKind::number;
    return with_kinds(std::move(record));
}

Value record_tree(const RecordSchema& record) {
    Value::List fields;
    for (const FieldInfo& field : record.fields) {
        Value& entry =
            fields.emplace_back(Value::Object{{"tag", field.tag}, {"name", field.name}, {"kind", word(field.kind)}});
        if (field.kind == FieldKind::choice) entry.add("choices", to_list(field.choices));
    }
    return Value::Object{
        {"name", record.name}, {"key", record.key ? Value(word(*record.key)) : Value()}, {"fields", fields}};
}

RecordSchema record_from(const Value& tree) {
    RecordSchema record{tree["name"].text(), std::nullopt, {}, {}};
    if (!tree["key"].is_null()) record.key = kind_named(tree["key"]);
    for (const Value& field : tree["fields"].list()) {
        record.fields.push_back(
            {static_cast<unsigned>(field["tag"].integer()), field["name"].text(), kind_named(field["kind"]), {}});
        if (!field["choices"].is_null()) record.fields.back().choices = to_texts(field["choices"]);
    }
    return with_kinds(std::move(record));
}

/// Returns the text id that an `NpcType::id` was made from, or null if the type's id is a number.
const std::string* text_id_of(std::int32_t type, const std::map<Name, std::string>& names) {
    if (type >= 0) return nullptr;
    for (const std::int32_t hash : {type, type & max_number}) {
        if (const auto found = names.find(static_cast<Name>(hash)); found != names.end()) return &found->second;
    }
    return nullptr;
}

} // namespace

const FieldInfo* RecordSchema::field(unsigned tag) const {
    const auto found = std::find_if(fields.begin(), fields.end(), [&](const FieldInfo& one) { return one.tag == tag; });
    return found != fields.end() ? &*found : nullptr;
}

StateSchema StateSchema::of(const Content& content) {
    StateSchema schema;
    schema.record_kinds.resize(count_of<RecordKind>);
    each_record_kind([&]<class Record>(const Record&) {
        schema.record_kinds[index_of(Record::record_kind)] = schema_of<Record>(word(Record::record_kind));
    });
    schema.event = schema_of<Event>("event");
    schema.event_kinds.assign(words_of<EventKind>.begin(), words_of<EventKind>.end());
    for (const ScenePlan& scene : content.scenes) schema.scenes.push_back(scene.row);
    schema.names = content.names;
    return schema;
}

StateSchema StateSchema::from_tree(const Value& tree) {
    StateSchema schema;
    for (const Value& record_kind : tree["parts"].list()) schema.record_kinds.push_back(record_from(record_kind));
    schema.event = record_from(tree["event"]);
    schema.event_kinds = to_texts(tree["event_kinds"]);
    schema.scenes = to_texts(tree["scenes"]);
    for (const std::string& text : to_texts(tree["names"])) schema.names[name_of(text)] = text;
    if (schema.record_kinds.size() > max_kinds || schema.event_kinds.size() > max_kinds)
        throw InputError("it has too many kinds of record");
    return schema;
}

Value StateSchema::to_tree() const {
    Value::List kind_trees;
    for (const RecordSchema& record_kind : record_kinds) kind_trees.push_back(record_tree(record_kind));
    Value::List texts;
    for (const auto& [name, text] : names) texts.emplace_back(text);
    return Value::Object{{"parts", kind_trees},
                         {"event", record_tree(event)},
                         {"event_kinds", to_list(event_kinds)},
                         {"scenes", to_list(scenes)},
                         {"names", texts}};
}

Value StateSchema::show(const FieldInfo& field, std::int64_t value) const {
    if (const std::string* id = field.name == "npc" ? text_id_of(static_cast<std::int32_t>(value), names) : nullptr)
        return *id;
    switch (field.kind) {
    case FieldKind::flag: return value != 0;
    case FieldKind::actor: return value <= 0 ? Value() : Value(value - 1);
    case FieldKind::name: {
        const auto found = names.find(decode_field<Name>(value));
        if (found != names.end()) return found->second;
        return value == 0 ? Value() : Value(value);
    }
    case FieldKind::choice:
        return value >= 0 && value < std::ssize(field.choices) ? Value(field.choices[static_cast<std::size_t>(value)])
                                                               : Value(value);
    default: return value;
    }
}

std::string StateSchema::field_name(std::size_t record_kind, std::uint32_t key, const FieldInfo& field) const {
    const RecordSchema& record = record_kinds[record_kind];
    if (!record.key) return field.name;
    std::string text = std::to_string(key);
    // The instances of a `per_source` status, and their modifiers, take the keys that follow the name.
    const std::uint32_t reach =
        record.name == word(RecordKind::status) || record.name == word(RecordKind::modifier) ? max_status_sources : 1;
    if (const auto next = names.upper_bound(Name{key}); record.key == FieldKind::name && next != names.begin()) {
        const auto& [name, name_text] = *std::prev(next);
        const std::uint32_t number = key - static_cast<std::uint32_t>(name);
        if (number < reach) text = number == 0 ? name_text : fmt::format("{} #{}", name_text, number + 1);
    }
    if (record.name == word(RecordKind::deaths)) {
        if (const std::string* id = text_id_of(static_cast<std::int32_t>(key), names)) text = *id;
    }
    return fmt::format("{}[{}].{}", record.name, text, field.name);
}

} // namespace npcsim
