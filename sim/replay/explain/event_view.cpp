#include "replay/explain/event_view.hpp"

namespace npcsim {
namespace {

/// What an event's shared members mean for one kind. `words` has them in braces.
struct Phrasing {
    std::string_view kind;
    std::vector<std::pair<std::string_view, std::string_view>> members; // as stored, and as shown
    std::string_view words;
    std::string_view words_of_other{}; // from the side of the second actor in it
};

const Phrasing* phrasing_of(std::string_view kind) {
    constexpr std::pair x{"x", "x"};
    constexpr std::pair y{"y", "y"};
    constexpr std::pair target{"other", "target"};
    constexpr std::pair skill{"name", "skill"};
    static const std::vector<Phrasing> phrasings{
        {"spawn", {x, y}, "is born at ({x}, {y})"},
        {"move", {x, y}, "moves to ({x}, {y})"},
        {"state", {{"from", "from"}, {"to", "to"}, {"reason", "reason"}}, "{from} → {to}"},
        {"attack",
         {target, skill, {"flag", "hit"}, {"amount", "damage"}},
         "hits {target} for {damage}",
         "is hit by {id} for {damage}"},
        {"shell", {x, y, skill}, "shells ({x}, {y})"},
        {"death", {{"other", "killer"}}, "is killed by {killer}", "kills {id}"},
        {"drop", {{"name", "item"}, {"amount", "count"}, {"detail", "attribute"}}, "drops {count} × {item}"},
        {"announce", {{"amount", "minutes"}}, "is announced"},
        {"recycle", {}, "leaves the scene"},
        {"exp", {target, {"amount", "amount"}}, "gives {target} {amount} exp", "earns {amount} exp from {id}"},
        {"pickup", {{"name", "item"}, {"amount", "count"}}, "picks up {count} × {item}"},
        {"heal", {target, skill, {"amount", "amount"}}, "heals {target} by {amount}", "is healed by {id} by {amount}"},
        {"status",
         {{"name", "status"}, {"other", "source"}, {"amount", "stacks"}},
         "is under {status} from {source}",
         "puts {id} under {status}"},
        {"warmup", {target, skill, x, y}, "warms up at ({x}, {y})", "is aimed at by {id}"},
        {"area", {{"other", "area"}, skill, x, y}, "leaves the area {area} at ({x}, {y})", "is left by {id}"},
        {"summon", {{"other", "summon"}, skill}, "summons {summon}", "is summoned by {id}"},
        {"visit", {target}, "visits {target}", "is visited by {id}"},
        {"gather", {target}, "harvests {target}", "is harvested by {id}"},
        {"trigger", {{"name", "trigger"}}, "the trigger {trigger} fires"},
        {"wave", {{"amount", "wave"}}, "wave {wave} begins"},
        {"outcome", {{"flag", "won"}}, "the run ends"},
        {"delay", {{"amount", "ticks"}}, "has waited {ticks} ticks for the AI budget"},
    };
    const auto found =
        std::find_if(phrasings.begin(), phrasings.end(), [&](const Phrasing& one) { return one.kind == kind; });
    return found != phrasings.end() ? &*found : nullptr;
}

std::string fill_in(std::string_view words, const Value& event) {
    std::string text;
    for (std::size_t open = words.find('{'); open != std::string_view::npos; open = words.find('{')) {
        const std::size_t close = words.find('}');
        const Value& member = event[words.substr(open + 1, close - open - 1)];
        text += words.substr(0, open);
        if (member.is_null()) text += "the system";
        else text += member.is<std::string>() ? member.text() : member.to_toml();
        words.remove_prefix(close + 1);
    }
    return text += words;
}

} // namespace

Value show_event(const StoredEvent& event, const StateSchema& schema) {
    const std::string kind = event.kind < schema.event_kinds.size() ? schema.event_kinds[event.kind] : "unknown";
    Value shown = Value::Object{{"event", kind}, {"id", id_value(event.id)}};
    const Phrasing* phrasing = phrasing_of(kind);
    for (const FieldInfo& field : schema.event.fields) {
        const Value value = schema.show(field, event.values[field.tag]);
        if (phrasing == nullptr && event.values[field.tag] != 0) shown.add(field.name, value);
        if (phrasing == nullptr) continue;
        for (const auto& [stored, name] : phrasing->members) {
            if (stored == field.name) shown.add(std::string(name), value);
        }
    }
    return shown;
}

Value show_event(const Event& event, const StateSchema& schema) {
    return show_event(StoredEvent{event.tick, static_cast<std::uint8_t>(event.kind), event.id, values_of(event)},
                      schema);
}

bool concerns(const Value& event, ActorId id) {
    if (id == ActorId::none) return event["id"].is_null();
    const auto names_it = [&](const char* member) { return event[member] == Value(number_of(id)); };
    constexpr std::array members{"id", "target", "killer", "source", "area", "summon"};
    return std::any_of(members.begin(), members.end(), names_it);
}

std::string event_text(const Value& event, ActorId viewer) {
    const Phrasing* phrasing = phrasing_of(event["event"].text());
    if (phrasing == nullptr) return event.to_toml();
    const bool is_own = event["id"].is_null() || event["id"] == Value(number_of(viewer));
    std::string_view words = is_own ? phrasing->words : phrasing->words_of_other;
    if (event["hit"] == Value(false)) words = is_own ? "misses {target}" : "is missed by {id}";
    return fill_in(words, event) + (event["skill"].is_null() ? "" : fill_in(" with {skill}", event));
}

} // namespace npcsim
