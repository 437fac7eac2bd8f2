#include "core/error.hpp"
#include "formats/binary/struct_file.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/worlds.hpp"
#include "npcsim/npcsim.hpp"
#include "replay/recording/recorder.hpp"
#include "saved_world.hpp"

#include <xxhash.h>

namespace npcsim::fuzz {
namespace {

// The layout is that of docs/embedding.md.
constexpr std::string_view saved_start{"NPCS\r\n\x1a\n\1\0\0\0", 12};
constexpr std::size_t saved_checksum_size = 16;

std::string saved_world_of(const std::vector<InputPart>& parts) {
    std::string sections;
    for (const InputPart& part : parts) {
        append_int32(sections, static_cast<std::int32_t>(part.bytes.size()));
        sections += part.bytes;
    }
    return std::string(saved_start) + sections + format_hash(XXH3_64bits(sections.data(), sections.size()));
}

std::vector<InputPart> sections_of(std::string_view saved) {
    std::vector<InputPart> parts;
    for (saved.remove_prefix(saved_start.size()); saved.size() > saved_checksum_size;) {
        const auto size = static_cast<std::size_t>(take_int32(saved));
        parts.push_back({"", std::string(saved.substr(0, size))});
        saved.remove_prefix(size);
    }
    return parts;
}

/// An input is a list of sections, or else the saved world's own bytes.
void run_saved_world(std::string_view input) {
    const std::vector<InputPart> parts = split_parts(input);
    const std::string saved = parts.empty() ? std::string(input) : saved_world_of(parts);
    if (!is_small(*SavedWorld(saved).scenario().content)) return;
    try {
        api::Simulation simulation = api::Simulation::restore(saved);
        simulation.step(4);
        static_cast<void>(simulation.events());
        static_cast<void>(simulation.actors());
        static_cast<void>(simulation.save());
    } catch (const api::Error& refusal) {
        throw InputError(refusal.what());
    }
}

/// Each seed has commands waiting, since only a saved world holds such commands.
Seeds saved_world_seeds() {
    Seeds seeds;
    std::string saved;
    for (const Loaded& loaded : small_scenarios()) {
        if (loaded.scenario.content->actor_count() > 20) continue;
        api::Simulation simulation = api::Simulation::load(loaded.files.front());
        simulation.step(8);
        for (const api::Actor& actor : simulation.actors()) {
            if (is_dynamic(actor_id(actor.id))) continue;
            if (actor.is_player) simulation.inject({.id = actor.id, .action = api::Action::move, .to = actor.cell});
            else simulation.inject({.id = actor.id, .action = api::Action::kill});
        }
        saved = simulation.save();
        ensure(saved_world_of(sections_of(saved)) == saved, "the target packs sections as the library does");
        seeds.push_back(join_parts(sections_of(saved)));
    }
    seeds.push_back(saved);
    return seeds;
}

} // namespace

Target saved_world_target() { return {"saved_world", run_saved_world, saved_world_seeds}; }

} // namespace npcsim::fuzz
