#include "options/shared_options.hpp"

#include "core/error.hpp"
#include "formats/binary/struct_file.hpp"
#include "settings/numbers.hpp"
#include "study/runner/threads.hpp"

#include <fmt/format.h>

namespace npcsim::cli {

void LayoutOptions::declare(Arguments& arguments) {
    arguments.number("--record-size", record_size, 1, max_record_bytes,
                     "The bytes in a record of the dictionary (default: from the file's length)");
    arguments.number("--name-bytes", name_bytes, 1, max_record_bytes,
                     "The length of the dictionary's name field, if names fill it");
    arguments.choice("--encoding", encoding, {"gbk", "utf-8"},
                     "The encoding of the dictionary's names (default: from the names)");
    arguments.choice("--pos-interval", pos_interval, {"ms", "s"},
                     "The unit of the refresh points' respawn intervals (default: ms)");
}

DictionaryOptions LayoutOptions::dictionary() const {
    DictionaryOptions options{record_size, name_bytes, std::nullopt};
    if (!encoding.empty()) options.encoding = name_encoding(encoding);
    return options;
}

void InputOptions::declare(Arguments& arguments) {
    arguments.text("scenario", scenario, "F.toml", "The scenario; or give --dict and --pos");
    arguments.text("--dict", dict, "F", "A binary NPC dictionary, to run without a scenario");
    arguments.text("--pos", pos, "F", "A binary refresh-point file, with --dict");
    arguments.text("--map", map, "F", "A map, with --dict (default: an open field)");
    arguments.number("--players", players, 0, max_actors,
                     "How many hunters to add, with --dict (default: to suit the monsters)");
    layout.declare(arguments);
    arguments.texts("--tuning", tunings, "F.toml", "Settings to lay over the scenario; later ones win");
    arguments.texts("--set", sets, "KEY=VALUE", "One setting, over all files; also KEY*=1.1 and KEY+=2");
    arguments.number("--seed", seed, 0, std::numeric_limits<std::int64_t>::max(), "The seed");
    arguments.text("--duration", duration, "TIME", "How long to run, such as 90s or 10m");
    arguments.number("--ticks", ticks, 0, 4'000'000'000, "How long to run, in ticks");
}

Inputs InputOptions::changes() const {
    if (ticks && !duration.empty()) throw InputError("give --duration or --ticks, not both");
    Inputs result{{}, std::nullopt, {tunings.begin(), tunings.end()}, {}, ticks};
    for (const std::string& assignment : sets) result.overrides.push_back({"--set " + assignment, assignment});
    if (seed) result.overrides.push_back({"--seed", "seed=" + std::to_string(*seed)});
    if (!duration.empty()) result.overrides.push_back({"--duration", "duration=" + duration});
    return result;
}

Inputs InputOptions::inputs() const {
    if (!scenario.empty() && is_bare())
        throw InputError(
            "--dict, --pos and the options that go with them are for a run without a scenario. With one, use --set.");
    if (scenario.empty() && (dict.empty() || pos.empty()))
        throw InputError("give a scenario, or both --dict and --pos. See 'npcsim run --help'.");
    Inputs result = changes();
    result.scenario = scenario;
    if (is_bare())
        result.bare =
            BareWorld{dict, pos, map, players, layout.dictionary(), std::string(word(layout.interval_unit()))};
    return result;
}

Inputs InputOptions::inputs_on(const Scenario& base) const {
    if (!scenario.empty() || is_bare())
        throw InputError("--from takes its world from the recording. Change that with --tuning or --set.");
    Inputs result = changes();
    result.base = &base;
    return result;
}

void InputOptions::take_leading_tuning(std::vector<std::string>& names) {
    if (is_bare() && !scenario.empty()) names.insert(names.begin(), std::exchange(scenario, ""));
}

std::vector<VariantInputs> variants_of(const Inputs& base, const std::vector<std::string>& files,
                                       const std::vector<std::string>& tries) {
    std::vector<VariantInputs> variants;
    variants.reserve(files.size() + tries.size());
    for (const std::string& file : files)
        variants.emplace_back(VariantInputs{file, base}).inputs.tunings.emplace_back(file);
    for (const std::string& one : tries)
        variants.emplace_back(VariantInputs{one, base}).inputs.overrides.push_back({"--try " + one, one});
    return variants;
}

void MomentOptions::declare(Arguments& arguments, const char* tick_option) {
    arguments.text("--at", time, "TIME", "The moment, such as 90s");
    arguments.number(tick_option, tick, 0, 4'000'000'000, "The moment, as a tick");
}

Tick MomentOptions::in(const Recording& recording, Tick earliest) const {
    if (tick && !time.empty()) throw InputError("give the moment as a time or as a tick, not both");
    const std::optional<Millis> length = parse_duration(time);
    if (!time.empty() && !length)
        throw InputError(fmt::format("--at must be a time with a unit, such as 90s or 1m30s, not '{}'", time));
    const std::int64_t wanted = length ? length->n / recording.tick_ms() : tick.value_or(recording.last_tick().n);
    if (wanted < earliest.n || wanted > recording.last_tick().n) {
        throw InputError(fmt::format("{}: there is no tick {}. It has ticks 1 to {}, which is {}.",
                                     recording.path().string(), wanted, recording.last_tick().n,
                                     format_duration(Millis{scale(recording.last_tick().n, recording.tick_ms(), 1)})));
    }
    return {static_cast<std::uint32_t>(wanted)};
}

void EngineOptions::declare(Arguments& arguments) {
    arguments.choice("--schedule", schedule, {"events", "poll"},
                     "Wake actors as needed (default), or visit all every tick");
    arguments.number("--threads", threads, 1, 1024, "How many threads share the scenes (default: all cores)");
}

WorldOptions EngineOptions::world() const {
    return {.schedule = schedule == "poll" ? Schedule::poll : Schedule::events,
            .for_each = thread_pool(static_cast<int>(threads.value_or(0)))};
}

} // namespace npcsim::cli
