#include "replay/recording/provenance.hpp"

#include "core/error.hpp"
#include "formats/io/toml.hpp"

#include <algorithm>

namespace npcsim {
namespace {

namespace fs = std::filesystem;

std::string relative_to(const Path& path, const Path& folder) {
    return fs::weakly_canonical(fs::absolute(path)).lexically_relative(folder).generic_string();
}

/// An override's paths are relative to the working folder, which is recorded too.
std::string without_absolute_path(const std::string& assignment) {
    const std::size_t value = assignment.find('=') + 1;
    if (assignment.compare(value, 1, "/") != 0) return assignment;
    return assignment.substr(0, value) + relative_to(assignment.substr(value), fs::current_path());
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

Value describe_inputs(const Inputs& inputs, const Path& recording) {
    const Path folder = fs::weakly_canonical(fs::absolute(recording)).parent_path();
    Value::List tunings;
    for (const Path& tuning : inputs.tunings) tunings.emplace_back(relative_to(tuning, folder));
    Value::List overrides;
    bool names_a_file = false;
    for (const Override& one : inputs.overrides) {
        overrides.emplace_back(without_absolute_path(one.assignment));
        names_a_file = names_a_file || one.assignment.starts_with("tables") || one.assignment.starts_with("scene") ||
                       one.assignment.find("script") != std::string::npos ||
                       one.assignment.find("formulas") != std::string::npos;
    }
    Value tree;
    if (inputs.bare) tree.add("bare", describe_bare(*inputs.bare, folder));
    else if (inputs.base == nullptr) tree.add("scenario", relative_to(inputs.scenario, folder));
    tree.add("tunings", tunings).add("overrides", overrides);
    if (names_a_file) tree.add("working_folder", relative_to(".", folder));
    const auto has_sign = [](const Override& one) {
        return !one.sign_is_relative && assigns_signed_value(one.assignment);
    };
    if (std::any_of(inputs.overrides.begin(), inputs.overrides.end(), has_sign)) tree.add("signed_values", true);
    if (inputs.ticks) tree.add("ticks", *inputs.ticks);
    return tree;
}

Inputs inputs_from(const Value& source, const Path& recording) {
    const Path folder = fs::is_symlink(recording) ? fs::canonical(recording).parent_path() : recording.parent_path();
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
