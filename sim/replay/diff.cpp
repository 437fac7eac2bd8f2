#include "replay/diff.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

/// From its own changes if it has them. Otherwise by simulating again, if that gives the recorded hash.
std::optional<StateTable> state_at(Recording& recording, Tick tick) {
    if (recording.detail() == Detail::state) return recording.state_at(tick);
    const World world = recording.simulate_to(tick);
    if (world.hash() != recording.hash_at(tick)) return std::nullopt;
    return StateTable::of(world);
}

Value show_event(const StoredEvent& event, const StateSchema& schema) {
    Value shown =
        Value::Object{{"event", event.kind < schema.event_kinds.size() ? schema.event_kinds[event.kind] : "unknown"},
                      {"id", number_of(event.id)}};
    for (const FieldInfo& field : schema.event.fields) {
        if (event.values[field.tag] != 0) shown.add(field.name, schema.show(field, event.values[field.tag]));
    }
    return shown;
}

Testimony testimony(Recording& recording, Tick tick, ActorId id) {
    Testimony found;
    recording.each_event_at(tick, [&](std::size_t, const StoredEvent& event) {
        Value shown = show_event(event, recording.schema());
        if (event.id == id || shown["other"] == Value(number_of(id))) found.events.push_back(std::move(shown));
    });
    World world = recording.simulate_to(Tick{tick.n - 1});
    Tracer tracer{id, {}};
    world.set_tracer(&tracer);
    world.advance_to(tick);
    if (world.hash() == recording.hash_at(tick)) found.facts = std::move(tracer.facts);
    return found;
}

void find_fields(Recording& a, Recording& b, RunDiff& result) {
    const std::optional<StateTable> state_a = state_at(a, result.tick);
    const std::optional<StateTable> state_b = state_at(b, result.tick);
    if (!state_a || !state_b) {
        result.limitation =
            fmt::format("{} holds only hashes, and this build does not reproduce them, so no field can be named",
                        (state_a ? b : a).path().string());
        return;
    }
    result.fields = differences(*state_a, *state_b);
    if (result.fields.empty() || result.fields.front().id == ActorId::none) return;
    const ActorId id = result.fields.front().id;
    result.testimonies = {testimony(a, result.tick, id), testimony(b, result.tick, id)};
}

} // namespace

bool RunDiff::was_read(const std::string& key) const {
    return std::any_of(testimonies.begin(), testimonies.end(), [&](const Testimony& side) {
        return std::any_of(side.facts.begin(), side.facts.end(),
                           [&](const Fact& fact) { return fact.kind == Fact::Kind::setting && fact.name == key; });
    });
}

RunDiff diff(Recording& a, Recording& b) {
    RunDiff result;
    result.settings = differences(a.settings(), b.settings());
    const Tick shared_end = std::min(a.last_tick(), b.last_tick());
    Tick tick{1};
    while (tick <= shared_end && a.hash_at(tick) == b.hash_at(tick)) tick = tick + one_tick;
    if (tick > shared_end && a.last_tick() == b.last_tick()) return result;

    result.tick = tick;
    result.only_length_differs = tick > shared_end;
    if (!result.only_length_differs) find_fields(a, b, result);
    return result;
}

} // namespace npcsim
