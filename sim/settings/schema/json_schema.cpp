#include "settings/schema/json_schema.hpp"

#include "settings/schema/coerce.hpp"

namespace npcsim {
namespace {

Value schema_of_type(Value type) { return Value::Object{{"type", std::move(type)}}; }
Value schema_of_either(Value::List choices) { return Value::Object{{"anyOf", std::move(choices)}}; }
Value schema_of_pattern(const char* pattern) { return Value::Object{{"type", "string"}, {"pattern", pattern}}; }
Value schema_of_list(Value item) { return Value::Object{{"type", "array"}, {"items", std::move(item)}}; }
Value schema_of_one_or_more(const Value& item) { return schema_of_either({item, schema_of_list(item)}); }

Value schema_of_tuple(Value item, int size) {
    return schema_of_list(std::move(item)).add("minItems", size).add("maxItems", size);
}

Value schema_of_table(const Value& properties) {
    // A pattern such as `cost.NAME` allows any name.
    Value::Object named = properties.object();
    std::erase_if(named, [](const Value::Member& member) { return member.name == "NAME"; });
    return Value::Object{{"type", "object"},
                         {"properties", std::move(named)},
                         {"additionalProperties", properties["NAME"].is_null() ? Value(false) : properties["NAME"]}};
}

Value schema_of_blanks() { return schema_of_one_or_more(schema_of_type(Value::List{"string", "number"})); }

Value schema_of_map() {
    const Value text = schema_of_type("string");
    const Value renaming = schema_of_type("object").add("additionalProperties", text);
    const Value options = Value::Object{{"file", text},
                                        {"columns", renaming},
                                        {"ignore", schema_of_list(text)},
                                        {"blank", schema_of_blanks()},
                                        {"classes", renaming},
                                        {"objects", schema_of_type("boolean")},
                                        {"project", text}};
    return schema_of_either({text, schema_of_table(options).add("required", Value::List{"file"})});
}

Value schema_of_files(const Key& key) {
    const Value text = schema_of_type("string");
    Value options = Value::Object{{"file", text}};
    if (key.name == "dict") {
        options.add("record_size", schema_of_type("integer")).add("name_bytes", schema_of_type("integer"));
        options.add("encoding", Value::Object{{"enum", Value::List{"gbk", "utf-8"}}});
    } else {
        options.add("sheet", schema_of_type(Value::List{"string", "integer"})).add("ignore", schema_of_list(text));
        options.add("columns", schema_of_type("object").add("additionalProperties", schema_of_one_or_more(text)));
        options.add("header_row", schema_of_type("integer")).add("first_row", schema_of_type("integer"));
        options.add("blank", schema_of_blanks()).add("round", schema_of_type("boolean"));
        options.add("scale", schema_of_type("object").add("additionalProperties", schema_of_type("number")));
        options.add("encoding", schema_of_type(Value::List{"string", "integer"}));
    }
    return schema_of_one_or_more(
        schema_of_either({text, schema_of_table(options).add("required", Value::List{"file"})}));
}

Value properties_for(const std::vector<Key>& keys, const std::string& prefix = "");

Value schema_of_value(const Key& key) {
    const Value number = Value::Object{{"type", "integer"}, {"minimum", key.range.min}, {"maximum", key.range.max}};
    const Value relative = schema_of_pattern("^ *[-+*]");
    Value name = schema_of_type(Value::List{"string", "integer"});
    if (key.names_type) return key.type == KeyType::integers ? schema_of_one_or_more(name) : name;
    switch (key.type) {
    case KeyType::integer: return schema_of_either({number, key.takes_formula ? schema_of_type("string") : relative});
    case KeyType::decimal:
        return key.takes_formula ? schema_of_type(Value::List{"number", "string", "boolean"})
                                 : schema_of_type("number");
    case KeyType::grid:
        return schema_of_type("object").add("additionalProperties",
                                            schema_of_type(Value::List{"number", "string", "object"}));
    case KeyType::duration: return schema_of_either({schema_of_pattern("^(0|( *[0-9.]+ *(ms|[dhms]))+)$"), relative});
    case KeyType::flag: return schema_of_type("boolean");
    case KeyType::text: return name;
    case KeyType::file: return key.name == "map" ? schema_of_map() : schema_of_type("string");
    case KeyType::choice: return Value::Object{{"enum", Value::List(key.choices.begin(), key.choices.end())}};
    case KeyType::cell: return schema_of_tuple(number, 2);
    case KeyType::extent: return schema_of_either({number, schema_of_tuple(number, 2), relative});
    case KeyType::texts: return schema_of_one_or_more(name);
    case KeyType::integers: return schema_of_one_or_more(number);
    case KeyType::cells: return schema_of_list(schema_of_tuple(number, 2));
    case KeyType::rect: return schema_of_tuple(number, 4);
    case KeyType::rects: return schema_of_list(schema_of_tuple(number, 4));
    case KeyType::rows: {
        const Value entry = schema_of_table(properties_for(key.members));
        const Value by_number = schema_of_type("object")
                                    .add("propertyNames", schema_of_pattern("^[0-9]+$"))
                                    .add("additionalProperties", entry);
        return schema_of_either({entry, schema_of_list(entry), by_number});
    }
    case KeyType::table_files: return schema_of_files(key);
    }
    return {};
}

/// Describes the keys that start with `prefix`. Keys such as `area.radius` make a table within the row.
Value properties_for(const std::vector<Key>& keys, const std::string& prefix) {
    Value properties = Value::Object{};
    for (const Key& key : keys) {
        if (!key.name.starts_with(prefix)) continue;
        const std::string rest = key.name.substr(prefix.size());
        if (const std::size_t dot = rest.find('.'); dot != std::string::npos) {
            properties.set(rest.substr(0, dot),
                           schema_of_table(properties_for(keys, prefix + rest.substr(0, dot + 1))));
            continue;
        }
        Value schema = schema_of_value(key).add("description", key.meaning);
        if (!key.fallback.is_null()) schema.add("default", as_written(key, key.fallback));
        properties.add(rest, std::move(schema));
    }
    return properties;
}

} // namespace

Value json_schema() {
    Value properties = properties_for(table_named("").keys);
    Value definitions;
    for (const Table& table : all_tables()) {
        if (table.name.empty()) continue;
        const Value reference = Value::Object{{"$ref", "#/definitions/" + table.name}};
        Value row = schema_of_table(properties_for(table.keys));
        // A metric's name has dots in it, which TOML reads as tables within tables.
        if (table.name == "expect") row.set("additionalProperties", reference);
        Value whole = table.has_rows() ? schema_of_type("object").add("additionalProperties", reference) : row;
        if (table.has_rows()) definitions.add(table.name, std::move(row));
        properties.add(table.name, whole.add("description", table.meaning));
    }
    Value schema = Value::Object{{"$schema", "http://json-schema.org/draft-07/schema#"},
                                 {"title", "An npcsim scenario or tuning"}};
    const Value top = schema_of_table(properties);
    for (const auto& [name, value] : top.object()) schema.add(name, value);
    return schema.add("definitions", std::move(definitions));
}

} // namespace npcsim
