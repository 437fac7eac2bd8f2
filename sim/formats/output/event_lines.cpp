#include "formats/output/event_lines.hpp"

#include "formats/io/json.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace npcsim {
namespace {

std::string actor_or_null(ActorId id) { return id == ActorId::none ? "null" : std::to_string(number_of(id)); }

} // namespace

EventLines::EventLines(const Content& content) : content_(content), names_{{Name::none, "null"}} {
    for (const ScenePlan& scene : content.scenes) scene_names_.push_back(to_json(scene.row));
    for (const auto& [name, text] : content.names) names_[name] = to_json(text);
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
    const auto out = std::back_inserter(text);
    fmt::format_to(out, FMT_COMPILE(R"({{"tick":{},"scene":{},"event":"{}","id":{})"), event.tick.n,
                   scene_names_[scene.index], word(event.kind), actor_or_null(event.id));
    switch (event.kind) {
    case EventKind::spawn:
    case EventKind::move: fmt::format_to(out, FMT_COMPILE(R"(,"x":{},"y":{})"), event.cell.x, event.cell.y); break;
    case EventKind::state:
        fmt::format_to(out, R"(,"from":"{}","to":"{}","reason":"{}")", word(event.from), word(event.to),
                       word(event.reason));
        break;
    case EventKind::attack:
        fmt::format_to(out, R"(,"target":{},"skill":{},"hit":{},"damage":{})", number_of(event.other),
                       names_.at(event.name), event.flag, event.amount);
        break;
    case EventKind::shell:
        fmt::format_to(out, R"(,"x":{},"y":{},"skill":{})", event.cell.x, event.cell.y, names_.at(event.name));
        break;
    case EventKind::death: fmt::format_to(out, R"(,"killer":{})", actor_or_null(event.other)); break;
    case EventKind::drop:
        fmt::format_to(out, R"(,"item":{},"count":{})", names_.at(event.name), event.amount);
        if (event.detail != Name::none) fmt::format_to(out, R"(,"attribute":{})", names_.at(event.detail));
        break;
    case EventKind::announce:
        fmt::format_to(out, R"(,"what":"{}","npc":{},"line":{},"minutes":{})", event.flag ? "death" : "respawn",
                       content_.subjects[event.subject]->npc->id, scene.line, event.amount);
        break;
    default: text += beyond_classic(event);
    }
    text += "}\n";
}

std::string EventLines::beyond_classic(const Event& event) const {
    const std::string& name = names_.at(event.name);
    const std::string other = actor_or_null(event.other);
    switch (event.kind) {
    case EventKind::heal: return fmt::format(R"(,"target":{},"skill":{},"amount":{})", other, name, event.amount);
    case EventKind::status: return fmt::format(R"(,"status":{},"source":{},"stacks":{})", name, other, event.amount);
    case EventKind::warmup:
        return fmt::format(R"(,"target":{},"skill":{},"x":{},"y":{})", other, name, event.cell.x, event.cell.y);
    case EventKind::area:
        return fmt::format(R"(,"area":{},"skill":{},"x":{},"y":{})", other, name, event.cell.x, event.cell.y);
    case EventKind::summon: return fmt::format(R"(,"summon":{},"skill":{})", other, name);
    case EventKind::visit: {
        const NpcType& host = *content_.subjects[event.other_subject]->npc;
        return fmt::format(R"(,"target":{},"service":"{}","shops":[{}],"quests":[{}])", other, word(host.service),
                           fmt::join(host.shops, ","), fmt::join(host.quests, ","));
    }
    case EventKind::gather: return fmt::format(R"(,"target":{})", other);
    case EventKind::trigger: return fmt::format(R"(,"trigger":{})", name);
    case EventKind::wave: return fmt::format(R"(,"wave":{})", event.amount);
    case EventKind::outcome: return fmt::format(R"(,"outcome":"{}")", word(event.flag ? Outcome::win : Outcome::lose));
    default: return "";
    }
}

} // namespace npcsim
