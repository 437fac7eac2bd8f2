#include "options/shared_options.hpp"

#include "core/error.hpp"
#include "formats/binary/struct_file.hpp"
#include "settings/numbers.hpp"
#include "text/terminal.hpp"
#include "watch/watch.hpp"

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
    declare_changes(arguments);
}

void InputOptions::declare_changes(Arguments& arguments) {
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

Inputs InputOptions::inputs_for_branch() const {
    if (!scenario.empty() || is_bare())
        throw InputError("--from takes its world from the recording. Change that with --tuning or --set.");
    return changes();
}

void InputOptions::take_leading_tuning(std::vector<std::string>& names) {
    if (is_bare() && !scenario.empty()) names.insert(names.begin(), std::exchange(scenario, ""));
}

void declare_moment(Arguments& arguments, ops::Moment& moment, const char* tick_option) {
    arguments.text("--at", moment.time, "TIME", "The moment, such as 90s");
    arguments.number(tick_option, moment.tick, 0, 4'000'000'000, "The moment, as a tick");
}

void EngineOptions::declare(Arguments& arguments) {
    arguments.choice("--schedule", schedule, {"events", "poll"},
                     "Wake actors as needed (default), or visit all every tick");
    arguments.number("--threads", threads, 1, ops::max_threads, "How many threads to use (default: all cores)");
}

ops::Context EngineOptions::context(bool quiet) const {
    ops::Context context = terminal_context(quiet);
    context.threads = static_cast<int>(threads.value_or(0));
    context.schedule = schedule == "poll" ? Schedule::poll : Schedule::events;
    return context;
}

ops::Context terminal_context(bool quiet) {
    ops::Context context{.cancel = job_token()};
    if (!quiet) context.message = [](ops::MessageKind kind, const std::string& text) { report(word(kind), text); };
    return context;
}

void declare_meter(Arguments& arguments, std::string& by) {
    arguments.choice("--by", by, {"skill"}, "Give a meter: what each skill of each type and group did");
}

} // namespace npcsim::cli
