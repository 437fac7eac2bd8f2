#include "replay/explain/event_view.hpp"

#include "formats/output/event_table.hpp"

#include <algorithm>

namespace npcsim {
namespace {

/// Returns null for a kind of event that only a later version knows.
const EventDescription* description_named(std::string_view name) {
    const std::optional<EventKind> kind = from_word<EventKind>(name);
    return kind ? &description_of(*kind) : nullptr;
}

void add_member(Value& shown, const EventMember& member, const StoredEvent& event, const StateSchema& schema) {
    using From = EventMember::Source;
    From source = member.source;
    if (source == From::detail_or_flag_word)
        source = event.values[index_of(From::detail)] != 0 ? From::detail : From::flag_word;
    const auto tag = static_cast<unsigned>(source);
    if (source == From::flag_word)
        shown.add(std::string(member.name), member.flag_words[event.values[index_of(From::flag)] != 0 ? 1 : 0]);
    else if (const FieldInfo* field = schema.event.field(tag); field != nullptr && source < From::flag_word)
        shown.add(std::string(member.name), schema.show(*field, event.values[tag]));
}

/// Replaces each "{name}" in `words` with that member of the event.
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
    if (const EventDescription* description = description_named(kind)) {
        for (const EventMember& member : description->members) add_member(shown, member, event, schema);
        return shown;
    }
    for (const FieldInfo& field : schema.event.fields) {
        if (event.values[field.tag] != 0) shown.add(field.name, schema.show(field, event.values[field.tag]));
    }
    return shown;
}

Value show_event(const Event& event, const StateSchema& schema) {
    return show_event(StoredEvent{event.tick, static_cast<std::uint8_t>(event.kind), event.id, values_of(event)},
                      schema);
}

bool is_meter_note(const Value& event) {
    return is_meter_note(from_word<EventKind>(event["event"].text()).value_or(EventKind::spawn));
}

bool concerns(const Value& event, ActorId id) {
    if (is_meter_note(event)) return false;
    if (id == ActorId::none) return event["id"].is_null();
    const Value wanted = number_of(id);
    const EventDescription* description = description_named(event["event"].text());
    const auto names_the_actor = [&](const EventMember& member) {
        return member.source == EventMember::Source::other && event[member.name] == wanted;
    };
    return event["id"] == wanted ||
           (description != nullptr && std::ranges::any_of(description->members, names_the_actor));
}

std::string event_text(const Value& event, ActorId viewer) {
    const EventDescription* description = description_named(event["event"].text());
    if (description == nullptr || description->words.empty()) return event.to_toml();
    const bool is_own = event["id"].is_null() || event["id"] == Value(number_of(viewer));
    std::string_view words = is_own ? description->words : description->words_for_other;
    if (event["hit"] == Value(false)) words = is_own ? "misses {target}" : "is missed by {id}";
    std::string text = fill_in(words, event) + (event["skill"].is_null() ? "" : fill_in(" with {skill}", event));
    const Value& outcome = description->kind == EventKind::attack ? event["outcome"] : Value("hit");
    if (!(outcome == Value("hit")) && !(outcome == Value("miss"))) text += fill_in(" ({outcome})", event);
    if (event["absorbed"].is_number() && event["absorbed"].number() > 0)
        text += fill_in(", and a shield takes {absorbed}", event);
    return text;
}

} // namespace npcsim
