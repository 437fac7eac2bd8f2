#include "saved_world.hpp"

#include "core/error.hpp"
#include "engine/version.hpp"
#include "formats/binary/struct_file.hpp"
#include "formats/io/json.hpp"
#include "formats/maps/packed_map.hpp"
#include "replay/recording/recorder.hpp"
#include "replay/state/snapshot.hpp"

#include <fmt/format.h>

#include <limits>

namespace npcsim {
namespace {

constexpr std::string_view saved_signature = "NPCS\r\n\x1a\n";
constexpr std::int32_t saved_format = 1;
constexpr std::size_t word_size = 4;
constexpr std::size_t checksum_size = 16;

std::string checksum_of(std::string_view bytes) { return format_hash(XXH3_64bits(bytes.data(), bytes.size())); }

void append_section(std::string& bytes, std::string_view section) {
    if (section.size() > std::numeric_limits<std::int32_t>::max())
        throw InputError("the world is too large to save: a section would be over 2 GiB");
    append_int32(bytes, static_cast<std::int32_t>(section.size()));
    bytes += section;
}

std::string_view take_section(std::string_view& bytes) {
    if (bytes.size() < word_size) throw InputError("the saved world lacks a section");
    const auto size = static_cast<std::uint32_t>(take_int32(bytes));
    if (size > bytes.size()) throw InputError("a section is longer than the saved world");
    const std::string_view section = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return section;
}

std::string_view checked_sections(std::string_view bytes) {
    if (!bytes.starts_with(saved_signature) || bytes.size() < saved_signature.size() + word_size + checksum_size)
        throw InputError("this is not a saved world. Simulation::save makes one.");
    std::string_view rest = bytes.substr(saved_signature.size(), bytes.size() - saved_signature.size() - checksum_size);
    if (const std::int32_t format = take_int32(rest); format != saved_format) {
        throw InputError(fmt::format("the saved world has format {}, but this version reads format {}. It is damaged, "
                                     "or needs a newer npcsim.",
                                     format, saved_format));
    }
    if (!bytes.ends_with(checksum_of(rest)))
        throw InputError("the saved world is cut or damaged: it does not match its checksum");
    return rest;
}

} // namespace

std::string save_world(const Scenario& scenario, const World& world, Value::List commands) {
    const StateSchema schema = StateSchema::of(*scenario.content);
    Value head;
    head.add("rules", rules_revision)
        .add("tick", world.now().n)
        .add("hash", format_hash(world.hash()))
        .add("commands", std::move(commands))
        .add("schema", schema.to_tree())
        .add("settings", scenario.settings.to_tree());
    std::string sections;
    append_section(sections, to_json(head));
    append_section(sections, save_snapshot(world, schema).bytes);
    for (const auto& [label, grid] : scenario.maps) append_section(sections, pack_map(*grid));

    std::string bytes(saved_signature);
    append_int32(bytes, saved_format);
    return bytes + sections + checksum_of(sections);
}

SavedWorld::SavedWorld(std::string_view bytes) {
    std::string_view sections = checked_sections(bytes);
    head_ = parse_json(take_section(sections));
    snapshot_ = take_section(sections);
    while (!sections.empty()) {
        auto grid = std::make_shared<const Grid>(unpack_map(take_section(sections)));
        maps_[map_label(*grid)] = grid;
    }
}

Scenario SavedWorld::scenario() const {
    Diagnostics ignored_diagnostics;
    return scenario_from_tree(head_["settings"], maps_, Origin::of("the saved world"), ignored_diagnostics);
}

void SavedWorld::restore(World& world) const {
    const std::int64_t tick = head_["tick"].integer();
    if (tick < 0 || tick > world.content().last_tick().n) throw InputError("the saved world's tick is outside its run");
    restore_snapshot(world, Tick{static_cast<std::uint32_t>(tick)}, snapshot_, StateSchema::from_tree(head_["schema"]));
    if (format_hash(world.hash()) != head_["hash"].text())
        throw InputError("the saved world does not come to its own hash. It is damaged, or needs a newer npcsim.");
}

} // namespace npcsim
