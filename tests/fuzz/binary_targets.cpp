#include "core/error.hpp"
#include "formats/binary/refresh_points.hpp"
#include "formats/binary/struct_file.hpp"
#include "fuzz/worlds.hpp"

namespace npcsim::fuzz {
namespace {

/// An input is either the binary file, or the table that `convert` makes of that file.
bool is_table(std::string_view input) { return input.substr(0, 8).find("id") != std::string_view::npos; }

void run_dictionary(std::string_view input) {
    const Origin origin = Origin::of("npc.dict", Source::Kind::binary);
    Diagnostics diagnostics;
    const std::string bytes =
        is_table(input) ? csv_to_dictionary_file(std::string(input), {}, origin, diagnostics) : std::string(input);
    const Dictionary dictionary = read_dictionary(bytes, {}, origin);
    dictionary_to_csv(dictionary);
    Layer layer;
    assign_dictionary(dictionary, origin, layer);
    exercise("scene.field.size = 16\n"
             "spawn.1 = { npc = 1001, at = [2, 2] }\n"
             "players.2 = { at = [3, 3], behavior = 'hunt', attack_max = 9 }",
             layer, {}, diagnostics);
}

Seeds dictionary_seeds() {
    Seeds seeds;
    for (const std::string& bytes : contents_of(project_files("scenarios", {".dict"})))
        seeds.insert(seeds.end(), {bytes, dictionary_to_csv(read_dictionary(bytes, {}, {}))});
    return seeds;
}

void run_points(std::string_view input) {
    const Origin origin = Origin::of("map.pos", Source::Kind::binary);
    const IntervalUnit unit = input.size() % 8 == 0 ? IntervalUnit::seconds : IntervalUnit::milliseconds;
    Diagnostics diagnostics;
    const std::string bytes =
        is_table(input) ? csv_to_points_file(std::string(input), unit, origin, diagnostics) : std::string(input);
    const std::vector<PointRecord> points = read_points(bytes, std::nullopt, origin);
    ensure(csv_to_points_file(points_to_csv(points, unit), unit, origin, diagnostics) == bytes,
           "refresh points come back from their table");
    Layer layer;
    assign_points(points, "field", unit, origin, layer);
    exercise("scene.field.size = 96\nnpc.1001.life_ms = 50", layer, {}, diagnostics);
}

Seeds points_seeds() {
    Seeds seeds;
    for (const std::string& bytes : contents_of(project_files("scenarios", {".pos"}))) {
        constexpr std::int32_t kept = 4;
        std::string few;
        append_int32(few, kept);
        few += bytes.substr(few.size(), kept * refresh_point_kind.usual_record);
        seeds.insert(seeds.end(), {few, points_to_csv(read_points(few, std::nullopt, {}), IntervalUnit::milliseconds)});
    }
    return seeds;
}

} // namespace

Target dictionary_target() { return {"dictionary", run_dictionary, dictionary_seeds}; }
Target points_target() { return {"points", run_points, points_seeds}; }

} // namespace npcsim::fuzz
