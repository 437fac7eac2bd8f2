#include "formats/loader.hpp"

#include "core/error.hpp"
#include "formats/bare_world.hpp"
#include "formats/csv_tables.hpp"
#include "formats/encoding.hpp"
#include "formats/moving_ai.hpp"
#include "formats/packed_map.hpp"
#include "formats/refresh_points.hpp"
#include "formats/script_files.hpp"
#include "formats/toml.hpp"
#include "settings/coerce.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

bool names_files(const Assignment& assignment) {
    return assignment.table->name == "tables" || assignment.table->name == "scene";
}

/// The files of one key of `[tables]`, each as a table of options with at least `file`.
std::vector<Value> table_files(const Setting& setting, Diagnostics& diagnostics) {
    const bool is_dictionary = setting.key->name == "dict";
    const std::vector<std::string> known =
        is_dictionary ? std::vector<std::string>{"file", "record_size", "name_bytes", "encoding"}
                      : std::vector<std::string>{"file", "columns", "ignore"};
    std::vector<Value> files = setting.value.is<Value::List>() ? setting.value.list() : Value::List{setting.value};
    for (Value& file : files) {
        if (!file.is<Value::Object>()) file = Value::Object{{"file", file}};
        const std::string path = "tables." + setting.key->name;
        if (!file["file"].is<std::string>())
            diagnostics.error(setting.origin, path + R"( must be a file's name, or { file = "..." })");
        for (const auto& [name, value] : file.object()) {
            if (std::find(known.begin(), known.end(), name) != known.end()) continue;
            diagnostics.error(setting.origin.at(value.line), unknown_key_message(path + '.' + name, name, known));
        }
    }
    diagnostics.stop_on_errors();
    return files;
}

DictionaryOptions dictionary_options(const Value& file, const Origin& origin) {
    try {
        DictionaryOptions options;
        if (!file["record_size"].is_null()) options.record_size = file["record_size"].integer();
        if (!file["name_bytes"].is_null()) options.name_bytes = file["name_bytes"].integer();
        if (!file["encoding"].is_null()) options.encoding = name_encoding(file["encoding"].text());
        return options;
    } catch (const InputError& problem) {
        fail(origin, fmt::format("tables.dict: {}", problem.what()));
    }
}

void check_csv_options(const Value& file, const Origin& origin) {
    const auto is_text = [](const Value& value) { return value.is<std::string>(); };
    const Value& ignore = file["ignore"];
    const Value& columns = file["columns"];
    if (!ignore.is_null() &&
        !(ignore.is<Value::List>() && std::all_of(ignore.list().begin(), ignore.list().end(), is_text))) {
        fail(origin, R"(ignore must be a list of headers, such as ["icon", "model"])");
    }
    const auto maps_to_text = [&](const Value::Member& member) { return is_text(member.value); };
    if (!columns.is_null() &&
        !(columns.is<Value::Object>() && std::all_of(columns.object().begin(), columns.object().end(), maps_to_text))) {
        fail(origin, R"(columns must map your headers to ours, such as { "Sight" = "alert_radius" })");
    }
}

class Loader {
public:
    explicit Loader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    Loaded load(const Inputs& inputs) {
        working_folder_ = inputs.working_folder;
        base_ = inputs.base;
        if (inputs.map_cache != nullptr) map_cache_ = inputs.map_cache;
        const Origin origin = Origin::of(inputs.bare        ? "the command line"
                                         : base_ != nullptr ? "the recording"
                                                            : inputs.scenario.string());
        scenario_ = layer_from_tree(lowest_tree(inputs, origin), origin, diagnostics_);
        std::vector<Layer> changes = read_changes(inputs);
        diagnostics_.stop_on_errors();

        Settings settings;
        settings.rows(table_named("")).begin()->second.origin = origin;
        read_named_files(changes, settings);
        apply_layer(settings, scenario_, diagnostics_);
        diagnostics_.stop_on_errors();
        std::vector<std::string> notes;
        if (inputs.bare)
            apply_layer(settings, layer_from_tree(furnish(*inputs.bare, settings, notes), origin, diagnostics_),
                        diagnostics_);
        for (const Layer& layer : changes) apply_layer(settings, layer, diagnostics_);
        if (inputs.ticks) set_duration(*inputs.ticks, settings);
        diagnostics_.stop_on_errors();

        MapSet maps = read_maps(settings);
        embed_scripts(settings, inputs.scenario.parent_path(),
                      [&](const std::string& name, const Origin& named_at) { return read_named(name, named_at); });
        settings.rows(table_named("tables")).begin()->second.settings.clear();
        return {build_scenario(std::move(settings), std::move(maps), diagnostics_), std::move(files_),
                std::move(notes)};
    }

private:
    Value lowest_tree(const Inputs& inputs, const Origin& origin) {
        if (base_ != nullptr) return base_->settings.to_tree();
        return inputs.bare ? bare_scenario(*inputs.bare) : read_toml(inputs.scenario, origin);
    }

    void set_duration(std::int64_t ticks, Settings& settings) {
        const Table& top = table_named("");
        const std::int64_t tick_ms =
            settings.effective(top, settings.only_row(""), *find_key(top.keys, "tick_ms")).integer();
        const Origin origin = Origin::of("--ticks", Source::Kind::option);
        apply_layer(settings,
                    {{&top, "", find_key(top.keys, "duration"), fmt::format("{}ms", ticks * tick_ms), origin}},
                    diagnostics_);
    }

    std::string read(const Path& path) {
        files_.push_back(path);
        return read_file(path);
    }

    Value read_toml(const Path& path, const Origin& origin) {
        return parse_toml(decode_text(read(path), origin), origin);
    }

    std::vector<Layer> read_changes(const Inputs& inputs) {
        std::vector<Layer> layers;
        for (const Path& tuning : inputs.tunings) {
            const Origin origin = Origin::of(tuning.string(), Source::Kind::tuning);
            layers.push_back(layer_from_tree(read_toml(tuning, origin), origin, diagnostics_));
        }
        for (const Override& one : inputs.overrides) {
            const Origin origin = Origin::of(one.option, Source::Kind::option);
            layers.push_back(layer_from_tree(parse_assignment(one.assignment, origin), origin, diagnostics_));
        }
        return layers;
    }

    /// A file that a setting names is relative to the file that has the setting.
    [[nodiscard]] Path path_of(std::string name, const Origin& named_at) const {
        std::replace(name.begin(), name.end(), '\\', '/');
        return (named_at.is(Source::Kind::option) ? working_folder_ : Path(named_at.source->name).parent_path()) / name;
    }

    std::pair<std::string, Origin> read_named(const std::string& name, const Origin& named_at,
                                              Source::Kind kind = Source::Kind::text) {
        const Path path = path_of(name, named_at);
        try {
            return {read(path), Origin::of(path.string(), kind)};
        } catch (const InputError& problem) {
            fail(named_at, problem.what());
        }
    }

    /// The binary files and CSV tables are the lowest layers, but any layer above may say which they are.
    void read_named_files(const std::vector<Layer>& changes, Settings& settings) {
        Settings naming;
        Diagnostics repeated_later;
        const auto apply_naming = [&](const Layer& layer) {
            Layer part;
            std::copy_if(layer.begin(), layer.end(), std::back_inserter(part), names_files);
            apply_layer(naming, part, repeated_later);
        };
        apply_naming(scenario_);
        std::for_each(changes.begin(), changes.end(), apply_naming);
        repeated_later.stop_on_errors();

        CsvTables tables(diagnostics_);
        for (const Setting& setting : naming.only_row("tables").settings) {
            if (base_ != nullptr)
                fail(setting.origin,
                     "a table lies under the recorded settings, so it would change nothing. Set its keys in a tuning.");
            for (const Value& file : table_files(setting, diagnostics_)) {
                if (setting.key->name == "dict") {
                    apply_layer(settings, read_dictionary_layer(file, setting.origin), diagnostics_);
                    continue;
                }
                check_csv_options(file, setting.origin);
                auto [bytes, origin] = read_named(file["file"].text(), setting.origin);
                tables.add(setting.key->name, std::move(bytes), origin, file);
            }
        }
        for (const auto& [name, scene] : naming.rows("scene")) read_refresh_points(name, scene, settings);
        apply_layer(settings, tables.finish(), diagnostics_);
    }

    Layer read_dictionary_layer(const Value& file, const Origin& named_at) {
        const auto [bytes, origin] = read_named(file["file"].text(), named_at, Source::Kind::binary);
        Layer layer;
        assign_dictionary(read_dictionary(bytes, dictionary_options(file, named_at), origin), origin, layer);
        return layer;
    }

    void read_refresh_points(const std::string& name, const Row& scene, Settings& settings) {
        const Setting* pos = scene.find("pos");
        if (pos == nullptr) return;
        const auto [bytes, origin] = read_named(pos->value.text(), pos->origin, Source::Kind::binary);
        const std::vector<PointRecord> points = read_points(bytes, std::nullopt, origin);
        const Settings::Rows& earlier = settings.rows("spawn");
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto twin = earlier.find(std::to_string(points[i].id));
            if (twin == earlier.end()) continue;
            diagnostics_.error(origin.at(static_cast<std::uint32_t>(i + 1)),
                               fmt::format("duplicate id {}: it is also at {}. Ids must differ across scenes.",
                                           twin->first, twin->second.origin.describe()));
        }
        Layer layer;
        assign_points(points, name,
                      scene.value("pos_interval") == Value("s") ? IntervalUnit::seconds : IntervalUnit::milliseconds,
                      origin, layer);
        apply_layer(settings, layer, diagnostics_);
    }

    /// After this no scene names a file.
    MapSet read_maps(Settings& settings) {
        MapSet maps;
        for (auto& [name, scene] : settings.rows(table_named("scene"))) {
            scene.erase("pos");
            scene.erase("pos_interval");
            const Setting* map = scene.find("map");
            if (map == nullptr) continue;
            if (base_ != nullptr && base_->maps.contains(map->value.text())) {
                maps.insert(*base_->maps.find(map->value.text()));
                continue;
            }
            const Path path = path_of(map->value.text(), map->origin);
            if (!map_cache_->contains(path)) {
                auto [bytes, origin] = read_named(map->value.text(), map->origin);
                const auto grid = std::make_shared<const Grid>(parse_map(std::move(bytes), origin));
                map_cache_->try_emplace(path, map_label(*grid), grid);
            }
            scene.set(*map->key, maps.insert(map_cache_->at(path)).first->first, map->origin);
        }
        return maps;
    }

    Diagnostics& diagnostics_;
    const Scenario* base_ = nullptr;
    Path working_folder_;
    MapCache own_maps_;
    MapCache* map_cache_ = &own_maps_;
    Layer scenario_;
    std::vector<Path> files_;
};

} // namespace

Loaded load(const Inputs& inputs, Diagnostics& diagnostics) { return Loader(diagnostics).load(inputs); }

} // namespace npcsim
