#include "conversions.hpp"
#include "formats/io/json.hpp"
#include "formats/output/event_table.hpp"

namespace npcsim::api {
namespace {

using FieldValue = decltype(EventField::value);

/// Turns each type that `each_member` gives into the API's.
struct ToFieldValue {
    const Content& content;

    FieldValue operator()(std::int64_t number) const { return number; }
    FieldValue operator()(bool flag) const { return flag; }
    FieldValue operator()(std::string_view text) const { return std::string(text); }
    FieldValue operator()(Name name) const { return name == Name::none ? FieldValue() : content.names.at(name); }
    FieldValue operator()(npcsim::ActorId id) const {
        return id == npcsim::ActorId::none ? FieldValue() : std::int64_t{number_of(id)};
    }
    FieldValue operator()(const std::vector<std::int32_t>& numbers) const {
        return std::vector<std::int64_t>(numbers.begin(), numbers.end());
    }
};

/// Release 0.1.0 let a caller build an event from a stored line and read its fields. Such an event has only its `json`.
FieldValue field_of_line(const std::string& json, std::string_view name) {
    try {
        const Value value = parse_json(json)[name];
        if (value.is<std::int64_t>()) return value.integer();
        if (value.is<bool>()) return value.flag();
        return value.is<std::string>() ? FieldValue(value.text()) : FieldValue();
    } catch (const InputError&) {
        return {};
    }
}

template <class T> std::optional<T> field_as(const Event& event, std::string_view name) {
    const auto typed = [](const FieldValue& value) {
        return std::holds_alternative<T>(value) ? std::optional(std::get<T>(value)) : std::nullopt;
    };
    if (event.fields.empty()) return typed(field_of_line(event.json, name));
    const auto found = std::ranges::find(event.fields, name, &EventField::name);
    return found != event.fields.end() ? typed(found->value) : std::nullopt;
}

} // namespace

Event public_event(const npcsim::Event& event, const Content& content, const ScenePlan& scene, std::string json) {
    Event shown{event.tick.n, scene.row, std::string(word(event.kind)), public_id(event.id), std::move(json)};
    const auto add = [&](std::string_view name, const auto& value) {
        shown.fields.push_back({std::string(name), ToFieldValue{content}(value)});
    };
    add("tick", std::int64_t{event.tick.n});
    add("scene", std::string_view(scene.row));
    add("event", word(event.kind));
    add("id", event.id);
    each_member(event, content, scene, add);
    return shown;
}

std::optional<std::int64_t> Event::number(std::string_view field) const { return field_as<std::int64_t>(*this, field); }
std::optional<std::string> Event::text(std::string_view field) const { return field_as<std::string>(*this, field); }
std::optional<bool> Event::flag(std::string_view field) const { return field_as<bool>(*this, field); }

} // namespace npcsim::api
