#include "replay/recording/provenance.hpp"

#include "core/error.hpp"
#include "formats/io/toml.hpp"
#include "settings/numbers.hpp"

#include <algorithm>

namespace npcsim {
namespace {

namespace fs = std::filesystem;

std::string relative_to(const Path& path, const Path& folder) {
    return platform::relative_path(platform::real_path(path), folder).string();
}

/// Whether the text under these keys names a file. A script's name may also be that of a `[script]` row.
bool names_a_file(const std::vector<std::string>& keys) {
    const std::string& table = keys.front();
    const std::string& key = keys.back();
    if (table == "tables") return keys.size() == 2 || (keys.size() == 3 && key == "file");
    if (table == "scene")
        return key == "map" || key == "pos" || (keys.size() == 4 && (key == "file" || key == "project"));
    return table == "script" ? key == "file" : key == "script" || key == "formulas";
}

/// Copies a tree of settings, with each file name replaced by `change(name)`. `keys` lead to the tree.
Value with_file_names(const Value& tree, std::vector<std::string>& keys,
                      const std::function<std::string(const std::string&)>& change) {
    if (tree.is<std::string>()) return names_a_file(keys) ? Value(change(tree.text())) : tree;
    if (tree.is<Value::List>()) {
        Value::List elements;
        for (const Value& element : tree.list()) elements.push_back(with_file_names(element, keys, change));
        return elements;
    }
    if (!tree.is<Value::Object>()) return tree;
    Value::Object members;
    for (const auto& [name, member] : tree.object()) {
        keys.push_back(name);
        members.push_back({name, with_file_names(member, keys, change)});
        keys.pop_back();
    }
    return members;
}

/// Null for an assignment that does not parse, which the loader reports.
Value tree_of_assignment(const std::string& assignment) {
    Value tree;
    Diagnostics().attempt([&] { tree = parse_assignment(assignment, Origin::of(assignment)); });
    return tree;
}

bool override_names_a_file(const Override& one) {
    bool found = false;
    std::vector<std::string> keys;
    with_file_names(tree_of_assignment(one.assignment), keys, [&](const std::string& name) {
        found = true;
        return name;
    });
    return found;
}

/// The folder that a recording's paths are relative to.
Path folder_of_recording(const Path& recording) {
    return fs::is_symlink(recording) ? fs::canonical(recording).parent_path() : recording.parent_path();
}

Value describe_bare(const BareWorld& world, const Path& folder) {
    Value tree = Value::Object{{"dict", relative_to(world.dict, folder)},
                               {"pos", relative_to(world.pos, folder)},
                               {"pos_interval", world.pos_interval}};
    if (!world.map.empty()) tree.add("map", relative_to(world.map, folder));
    if (world.players) tree.add("players", *world.players);
    if (world.dict_options.record_size) tree.add("record_size", *world.dict_options.record_size);
    if (world.dict_options.name_bytes) tree.add("name_bytes", *world.dict_options.name_bytes);
    if (world.dict_options.encoding) tree.add("encoding", word(*world.dict_options.encoding));
    return tree;
}

} // namespace

std::string with_relative_paths(const std::string& assignment, const Path& folder) {
    const Value written = tree_of_assignment(assignment);
    std::vector<std::string> keys;
    const Value changed = with_file_names(written, keys, [&](const std::string& name) {
        std::string path = name;
        std::replace(path.begin(), path.end(), '\\', '/'); // as the loader does
        if (!Path(path).has_root_directory()) return name;
        path = relative_to(path, folder);
        // A name without a dot or a slash would be read as that of a row, and one that starts with a mark as a value.
        const bool is_plain = path.find_first_of("./") != std::string::npos && path.find_first_of("[{\"'+-* ") != 0;
        return is_plain ? path : "./" + path;
    });
    if (changed == written) return assignment;

    // The key stays as it was written, so the value is as deep in the tree as the key has parts.
    const std::string key = assignment.substr(0, find_equals_sign(assignment) + 1);
    const Value* value = &changed;
    const Value key_alone = tree_of_assignment(key);
    for (const Value* part = &key_alone; part->is<Value::Object>(); part = &part->object().front().value)
        value = &value->object().front().value;
    const bool was_bare = trimmed(std::string_view(assignment).substr(key.size())).find_first_of("[{\"'") != 0;
    return key + (was_bare ? value->text() : value->to_toml());
}

Value without_absolute_paths(Value source, const Path& recording) {
    if (!source["overrides"].is<Value::List>()) return source;
    const std::string working_folder = source["working_folder"].is_null() ? "." : source["working_folder"].text();
    const Path folder = platform::real_path(folder_of_recording(recording) / working_folder);
    Value::List overrides;
    for (const Value& one : source["overrides"].list()) overrides.emplace_back(with_relative_paths(one.text(), folder));
    if (source["overrides"] == Value(overrides)) return source;
    source.set("overrides", overrides);
    source.set("working_folder", working_folder);
    return source;
}

Value describe_inputs(const Inputs& inputs, const Path& recording) {
    const Path folder = Destination(recording).folder();
    Value::List tunings;
    for (const Path& tuning : inputs.tunings) tunings.emplace_back(relative_to(tuning, folder));
    Value::List overrides;
    for (const Override& one : inputs.overrides) overrides.emplace_back(with_relative_paths(one.assignment));
    Value tree;
    if (inputs.bare) tree.add("bare", describe_bare(*inputs.bare, folder));
    else if (inputs.base == nullptr) tree.add("scenario", relative_to(inputs.scenario, folder));
    tree.add("tunings", tunings).add("overrides", overrides);
    // An override's paths are relative to the working folder.
    if (std::ranges::any_of(inputs.overrides, override_names_a_file))
        tree.add("working_folder", relative_to(".", folder));
    const auto has_sign = [](const Override& one) {
        return !one.sign_is_relative && assigns_signed_value(one.assignment);
    };
    if (std::any_of(inputs.overrides.begin(), inputs.overrides.end(), has_sign)) tree.add("signed_values", true);
    if (inputs.ticks) tree.add("ticks", *inputs.ticks);
    return tree;
}

Inputs inputs_from(const Value& source, const Path& recording) {
    const Path folder = folder_of_recording(recording);
    const auto path = [&](const Value& name) { return name.is_null() ? Path() : folder / name.text(); };
    const auto number = [](const Value& value) {
        return value.is_null() ? std::nullopt : std::optional(value.integer());
    };
    if (!source["tunings"].is<Value::List>())
        throw InputError(recording.string() + ": it does not say where its inputs came from. Leave out --current.");
    Inputs inputs{path(source["scenario"]),      std::nullopt, {}, {}, number(source["ticks"]), nullptr,
                  path(source["working_folder"])};
    if (const Value& bare = source["bare"]; !bare.is_null()) {
        DictionaryOptions options{number(bare["record_size"]), number(bare["name_bytes"]), std::nullopt};
        if (!bare["encoding"].is_null()) options.encoding = name_encoding(bare["encoding"].text());
        inputs.bare = BareWorld{path(bare["dict"]),      path(bare["pos"]), path(bare["map"]),
                                number(bare["players"]), options,           bare["pos_interval"].text()};
    }
    for (const Value& tuning : source["tunings"].list()) inputs.tunings.push_back(path(tuning));
    for (const Value& one : source["overrides"].list())
        inputs.overrides.push_back({"--set " + one.text(), one.text(), source["signed_values"].is_null()});
    return inputs;
}

} // namespace npcsim
