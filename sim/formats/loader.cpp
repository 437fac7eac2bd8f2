#include "formats/loader.hpp"

#include "core/error.hpp"
#include "formats/binary/bare_world.hpp"
#include "formats/binary/refresh_points.hpp"
#include "formats/io/encoding.hpp"
#include "formats/io/toml.hpp"
#include "formats/maps/scene_maps.hpp"
#include "formats/maps/tiled_objects.hpp"
#include "formats/script_files.hpp"
#include "formats/similar_names.hpp"
#include "formats/tables/csv_tables.hpp"
#include "formats/tables/lookup_grid.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace npcsim {
namespace {

bool names_files(const Assignment& assignment) {
    const std::string& table = assignment.table->name;
    return table == "tables" || table == "scene" ||
           (table == "lookup" && assignment.key != nullptr &&
            std::ranges::count(lookup_file_keys, assignment.key->name) > 0);
}

void note_declared(const Layer& layer, DeclaredNames& declared) {
    for (const Assignment& one : layer) {
        const std::string& table = one.table->name;
        if (table == "stat" && one.key == nullptr) declared.stats.push_back(one.row);
        declared.has_damage_types = declared.has_damage_types || table == "damage_type";
        declared.has_model = declared.has_model || table == "stat" || table == "resource" || table == "lookup" ||
                             table == "formula" || table == "damage_type";
    }
}

/// The tables that declare names come first, since those are columns of the others.
bool declares_names(const Setting& table) {
    const std::string& kind = table.key->name;
    return kind == "stats" || kind == "damage_types" || kind == "resources" || kind == "formulas";
}

bool is_include(const Assignment& assignment) {
    return assignment.table->name.empty() && assignment.key != nullptr && assignment.key->name == "include";
}

/// Appends `upper` to a layer, whose own assignments to the same keys of the same rows are dropped.
void lay_over(Layer& layer, const Layer& upper) {
    std::set<std::pair<const Key*, std::string_view>> replaced;
    for (const Assignment& one : upper) replaced.emplace(one.key, one.row);
    std::erase_if(layer, [&](const Assignment& one) {
        return one.key != nullptr && replaced.contains({one.key, one.row});
    });
    layer.insert(layer.end(), upper.begin(), upper.end());
}

/// Returns the files that one key of `[tables]` names, each as a table of options that has at least `file`.
std::vector<Value> table_files(const Setting& setting, Diagnostics& diagnostics) {
    const bool is_dictionary = setting.key->name == "dict";
    const std::vector<std::string> known =
        is_dictionary ? std::vector<std::string>{"file", "record_size", "name_bytes", "encoding"}
                      : table_option_names();
    std::vector<Value> files = setting.value.is<Value::List>() ? setting.value.list() : Value::List{setting.value};
    for (Value& file : files) {
        if (!file.is<Value::Object>()) file = Value::Object{{"file", file}};
        const std::string path = "tables." + setting.key->name;
        if (!file["file"].is<std::string>())
            fail(setting.origin, path + R"( must be a file's name, or { file = "..." })");
        for (const auto& [name, value] : file.object()) {
            if (std::find(known.begin(), known.end(), name) != known.end()) continue;
            diagnostics.error(setting.origin.at(value.line), unknown_key_message(path + '.' + name, name, known));
        }
    }
    return files;
}

class Loader {
public:
    Loader(const Inputs& inputs, Diagnostics& diagnostics)
        : diagnostics_(diagnostics), base_(inputs.base), files_(inputs.working_folder, inputs.reader),
          maps_(files_, inputs.map_cache) {}

    Loaded load(const Inputs& inputs) {
        const Origin origin = Origin::of(inputs.bare        ? "the command line"
                                         : base_ != nullptr ? "the recording"
                                                            : inputs.scenario.string());
        scenario_ = layer_with_includes(lowest_tree(inputs, origin), origin);
        std::vector<Layer> changes = read_changes(inputs);
        diagnostics_.stop_unless_thorough();

        Settings settings;
        settings.rows(table_named("")).begin()->second.origin = origin;
        read_named_files(changes, settings);
        apply_layer(settings, scenario_, diagnostics_);
        diagnostics_.stop_unless_thorough();
        if (inputs.bare && !read_all_) diagnostics_.stop_on_errors();
        std::vector<std::string> notes;
        if (inputs.bare)
            apply_layer(settings,
                        layer_from_tree(generated_settings(*inputs.bare, settings, notes), origin, diagnostics_),
                        diagnostics_);
        for (const Layer& layer : changes) apply_layer(settings, layer, diagnostics_);
        if (inputs.ticks) set_duration(*inputs.ticks, settings);
        diagnostics_.stop_unless_thorough();

        MapSet maps = read_maps(settings);
        try_reading([&] {
            embed_scripts(settings, inputs.scenario.parent_path(),
                          [&](const std::string& name, const Origin& named_at) {
                              return files_.read_named(name, named_at, Source::Kind::text, max_script_bytes);
                          });
        });
        // If a file could not be read, every reference to one of its rows would be reported as an error too.
        if (!read_all_) diagnostics_.stop_on_errors();
        warn_of_similar_names(settings, diagnostics_);
        settings.rows(table_named("tables")).begin()->second.settings.clear();
        for (auto& [name, lookup] : settings.rows(table_named("lookup"))) {
            for (const std::string_view key : lookup_file_keys) lookup.erase(key);
        }
        return {build_scenario(std::move(settings), std::move(maps), diagnostics_), files_.paths(), std::move(notes),
                std::move(data_files_)};
    }

private:
    /// Records an error and carries on, so that one bad file does not hide what is wrong with the next.
    void try_reading(const std::function<void()>& work) { read_all_ = diagnostics_.attempt(work) && read_all_; }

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
                    {{&top, "", find_key(top.keys, "duration"), fmt::format("{}ms", Wide{ticks} * tick_ms), origin}},
                    diagnostics_);
    }

    Value read_toml(const Path& path, const Origin& origin) {
        return parse_toml(decode_text(files_.read(path, max_toml_bytes), origin), origin);
    }

    /// Returns one layer of a file and the files that it includes. Those come first, so that the file's own keys win.
    Layer layer_with_includes(const Value& tree, const Origin& origin) {
        Layer own = layer_from_tree(tree, origin, diagnostics_);
        std::erase_if(own, is_include);
        const Value& names = tree["include"];
        if (names.is_null()) return own;
        Layer layer;
        const Origin named_at = origin.at(names.line);
        for (const Value& name : names.is<Value::List>() ? names.list() : Value::List{names}) {
            if (!name.is<std::string>()) fail(named_at, R"(include must be a list of files, such as ["rules.toml"])");
            if (++files_included_ > max_included_files)
                fail(named_at,
                     fmt::format("more than {} files are included. Does a file include itself?", max_included_files));
            const auto [bytes, file] = files_.read_named(name.text(), named_at, origin.source->kind, max_toml_bytes);
            lay_over(layer, layer_with_includes(parse_toml(decode_text(bytes, file), file), file));
        }
        lay_over(layer, own);
        return layer;
    }

    std::vector<Layer> read_changes(const Inputs& inputs) {
        std::vector<Layer> layers;
        for (const Path& tuning : inputs.tunings) {
            const Origin origin = Origin::of(tuning.string(), Source::Kind::tuning);
            try_reading([&] { layers.push_back(layer_with_includes(read_toml(tuning, origin), origin)); });
        }
        for (const Override& one : inputs.overrides) {
            const Origin origin = Origin::of(one.option, Source::Kind::option);
            try_reading([&] {
                Layer& layer = layers.emplace_back(
                    layer_from_tree(parse_assignment(one.assignment, origin), origin, diagnostics_));
                if (std::ranges::any_of(layer, is_include))
                    fail(origin, "include works only in a file. To add a file, use --tuning.");
                if (one.sign_is_relative || !assigns_signed_value(one.assignment)) return;
                for (Assignment& assignment : layer) assignment.sign_is_relative = false;
            });
        }
        return layers;
    }

    /// Reads the binary files, the maps' objects and the tables. They are the lowest layers, but any layer above may
    /// name them, so the keys that name files are resolved first.
    void read_named_files(const std::vector<Layer>& changes, Settings& settings) {
        Settings naming;
        Diagnostics reported_later;
        const auto apply_naming = [&](const Layer& layer) {
            Layer part;
            std::copy_if(layer.begin(), layer.end(), std::back_inserter(part), names_files);
            apply_layer(naming, part, reported_later);
        };
        apply_naming(scenario_);
        std::for_each(changes.begin(), changes.end(), apply_naming);

        DeclaredNames declared;
        note_declared(scenario_, declared);
        for (const Layer& layer : changes) note_declared(layer, declared);
        std::vector<Setting> named = naming.only_row("tables").settings;
        declared.has_model =
            std::stable_partition(named.begin(), named.end(), declares_names) != named.begin() || declared.has_model;

        CsvTables tables(std::move(declared), diagnostics_);
        TableFileCache table_cache;
        for (const auto& lookup : naming.rows("lookup"))
            try_reading([&] { read_lookup(lookup.first, lookup.second, table_cache, settings); });
        for (const Setting& setting : named) {
            if (base_ != nullptr)
                fail(setting.origin,
                     "a table lies under the recorded settings, so it would change nothing. Set its keys in a tuning.");
            try_reading([&] {
                for (const Value& file : table_files(setting, diagnostics_))
                    try_reading([&] { read_table(setting, file, table_cache, tables, settings); });
            });
        }
        std::set<std::pair<const Table*, std::string>> in_toml;
        const auto note_rows = [&](const Layer& layer) {
            for (const Assignment& one : layer) {
                if (one.key == nullptr) in_toml.emplace(one.table, one.row);
            }
        };
        note_rows(scenario_);
        std::for_each(changes.begin(), changes.end(), note_rows);
        const Layer rows = tables.finish([&](const Table& table, const std::string& row) {
            return settings.rows(table).contains(row) || in_toml.contains({&table, row});
        });
        for (const auto& scene : naming.rows("scene")) {
            try_reading([&] { read_refresh_points(scene.first, scene.second, settings); });
            try_reading([&] { read_map_objects(scene.first, scene.second, rows, settings); });
        }
        apply_layer(settings, rows, diagnostics_);
    }

    void read_table(const Setting& setting, const Value& file, TableFileCache& cache, CsvTables& tables,
                    Settings& settings) {
        const std::string& kind = setting.key->name;
        const Path path = files_.path_of(file["file"].text(), setting.origin);
        data_files_.push_back({kind, path, file, tables.declared()});
        const auto read = [&](Source::Kind as) { return files_.read_named(file["file"].text(), setting.origin, as); };
        if (kind == "dict") {
            const auto [bytes, origin] = read(Source::Kind::binary);
            Layer layer;
            assign_dictionary(read_dictionary(bytes, dictionary_options(file, setting.origin), origin), origin, layer);
            apply_layer(settings, layer, diagnostics_);
            return;
        }
        const std::shared_ptr<TableFile> table = cache.open(path, [&] { return read(Source::Kind::text).first; });
        tables.add(kind, *table, file, setting.origin);
    }

    void read_lookup(const std::string& name, const Row& lookup, TableFileCache& cache, Settings& settings) {
        const Setting* file = lookup.find("file");
        Value options = Value::Object{{"name", name}};
        for (const auto& [key, value, origin] : lookup.settings) {
            // A recording has every key, at its default.
            if (value == key->fallback) continue;
            if (file == nullptr) fail(origin, fmt::format("lookup.{}.{} needs a file. Name one.", name, key->name));
            options.add(key->name, value);
        }
        if (file == nullptr) return;
        if (base_ != nullptr)
            fail(file->origin, "a lookup's file lies under the recorded settings. Set its rows in a tuning.");
        const Path path = files_.path_of(file->value.text(), file->origin);
        data_files_.push_back({"lookup", path, options});
        const std::shared_ptr<TableFile> table = cache.open(
            path, [&] { return files_.read_named(file->value.text(), file->origin, Source::Kind::text).first; });
        const LookupGrid grid(*table, options, file->origin, diagnostics_);
        const Table& lookups = table_named("lookup");
        apply_layer(settings, {{&lookups, name, find_key(lookups.keys, "rows"), grid.cells(), grid.layout().origin}},
                    diagnostics_);
    }

    void read_map_objects(const std::string& name, const Row& scene, const Layer& table_rows, Settings& settings) {
        const Setting* map = scene.find("map");
        if (map == nullptr || !is_tiled_file(map_file_of(map->value))) return;
        const TiledMap& tiled = maps_.tiled(*map, diagnostics_);
        if (!later_rows_) {
            later_rows_.emplace();
            for (const Layer* layer : {&std::as_const(scenario_), &table_rows}) {
                for (const Assignment& one : *layer) later_rows_->emplace(one.table, one.row);
            }
        }
        const auto is_defined = [&](const Table& table, const std::string& row) {
            return settings.rows(table).contains(row) || later_rows_->contains({&table, row});
        };
        apply_layer(settings, layer_from_objects(tiled, {name, scene, settings, is_defined}, diagnostics_),
                    diagnostics_);
    }

    void read_refresh_points(const std::string& name, const Row& scene, Settings& settings) {
        const Setting* pos = scene.find("pos");
        if (pos == nullptr) return;
        const auto [bytes, origin] = files_.read_named(pos->value.text(), pos->origin, Source::Kind::binary);
        data_files_.push_back(
            {"pos", files_.paths().back(), Value::Object{{"pos_interval", scene.value("pos_interval")}}});
        const std::vector<PointRecord> points = read_points(bytes, std::nullopt, origin);
        const Settings::Rows& earlier = settings.rows("spawn");
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto duplicate = earlier.find(std::to_string(points[i].id));
            if (duplicate == earlier.end()) continue;
            diagnostics_.error(origin.at(static_cast<std::uint32_t>(i + 1)),
                               fmt::format("duplicate id {}: it is also at {}. Ids must differ across scenes.",
                                           duplicate->first, duplicate->second.origin.describe()));
        }
        Layer layer;
        assign_points(points, name,
                      scene.value("pos_interval") == Value("s") ? IntervalUnit::seconds : IntervalUnit::milliseconds,
                      origin, layer);
        apply_layer(settings, layer, diagnostics_);
    }

    /// Reads the scenes' maps. Afterwards no scene's settings name a file.
    MapSet read_maps(Settings& settings) {
        for (auto& [name, scene] : settings.rows(table_named("scene"))) {
            scene.erase("pos");
            scene.erase("pos_interval");
        }
        return maps_.resolve(settings, base_ != nullptr ? base_->maps : MapSet{}, diagnostics_);
    }

    Diagnostics& diagnostics_;
    const Scenario* base_;
    InputFiles files_;
    SceneMaps maps_;
    Layer scenario_;
    /// The rows that the tables and the scenario name. These layers are applied after the maps' objects.
    std::optional<std::set<std::pair<const Table*, std::string>>> later_rows_;
    std::vector<DataFile> data_files_;
    std::size_t files_included_ = 0;
    bool read_all_ = true;
};

} // namespace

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

Loaded load(const Inputs& inputs, Diagnostics& diagnostics) { return Loader(inputs, diagnostics).load(inputs); }

} // namespace npcsim
