#include "formats/output/event_lines.hpp"

#include "formats/io/json.hpp"
#include "formats/output/event_table.hpp"
#include "formats/output/printable.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace npcsim {
namespace {

/// Appends `,"name":value` to a line.
struct MemberWriter {
    std::string& text;
    const std::map<Name, std::string>& names;

    void operator()(std::string_view name, const auto& value) const {
        text.append(",\"").append(name).append("\":");
        write(value);
    }

    void write(std::int64_t number) const {
        const fmt::format_int digits(number);
        text.append(digits.data(), digits.size());
    }
    void write(bool flag) const { text += flag ? "true" : "false"; }
    /// The words of enumerations need no escapes.
    void write(std::string_view plain_word) const { text.append(1, '"').append(plain_word).append(1, '"'); }
    void write(Name name) const { text += names.at(name); }
    void write(ActorId id) const {
        if (id == ActorId::none) text += "null";
        else write(std::int64_t{number_of(id)});
    }
    void write(const std::vector<std::int32_t>& numbers) const { text += fmt::format("[{}]", fmt::join(numbers, ",")); }
};

} // namespace

EventLines::EventLines(const Content& content) : content_(content), names_{{Name::none, "null"}} {
    for (const ScenePlan& scene : content.scenes) scene_names_.push_back(printable_json(to_json(scene.row)));
    for (const auto& [name, text] : content.names) names_[name] = printable_json(to_json(text));
}

std::vector<std::pair<const Event*, const ScenePlan*>> events_in_order(const World& world) {
    std::vector<std::pair<const Event*, const ScenePlan*>> merged;
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        for (const Event& event : world.scene(index).events) {
            if (!is_note(event.kind)) merged.emplace_back(&event, &world.scene(index).plan);
        }
    }
    std::stable_sort(merged.begin(), merged.end(),
                     [](const auto& a, const auto& b) { return a.first->tick < b.first->tick; });
    return merged;
}

std::string EventLines::lines(const World& world) const {
    std::string text;
    for (const auto& [event, scene] : events_in_order(world)) append(text, *event, *scene);
    return text;
}

void EventLines::append(std::string& text, const Event& event, const ScenePlan& scene) const {
    const MemberWriter member{text, names_};
    text += R"({"tick":)";
    member.write(std::int64_t{event.tick.n});
    text.append(R"(,"scene":)").append(scene_names_[scene.index]);
    member("event", word(event.kind));
    member("id", event.id);
    each_member(event, content_, scene, member);
    text += "}\n";
}

} // namespace npcsim
