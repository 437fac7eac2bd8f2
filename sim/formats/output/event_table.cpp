#include "formats/output/event_table.hpp"

#include "core/error.hpp"

namespace npcsim {
namespace {

/// Appends the kinds from `trigger` on. A new kind goes at the end of this list.
std::vector<EventDescription> with_later_kinds(std::vector<EventDescription> table) {
    using enum EventMember::Source;
    using Kind = EventKind;
    constexpr EventMember target{"target", other};
    constexpr EventMember skill{"skill", name};
    const std::vector<EventDescription> later{
        {Kind::trigger, {{"trigger", name}}, "the trigger {trigger} fires"},
        {Kind::wave, {{"wave", amount}}, "wave {wave} begins"},
        {Kind::outcome, {{"outcome", flag_word, {"lose", "win"}}, {"won", flag}}, "the run ends"},
        {Kind::delay, {{"ticks", amount}}, "has waited {ticks} ticks for the AI budget"},
        {Kind::fizzle, {target, skill, {"reason", reason}}, "fizzles", "is spared as {id} fizzles"},
        {Kind::interrupt,
         {target, skill, {"by", detail}},
         "interrupts {target}, who was busy",
         "is interrupted by {id} while busy"},
        {Kind::cast, {target, skill}},
        {Kind::overheal, {target, skill, {"amount", amount}}},
        {Kind::absorb, {target, {"status", name}, {"amount", amount}}},
        {Kind::resource, {skill, {"resource", detail}, {"amount", amount}, {"wasted", extra}, {"is_cost", flag}}},
        {Kind::status_end, {{"status", name}, {"source", other}}},
        {Kind::blast, {skill, {"x", x}, {"y", y}, {"radius", amount}, {"ticks", extra}}},
        {Kind::cone, {skill, {"x", x}, {"y", y}, {"arc", amount}}},
        {Kind::fight, {{"begins", flag}, {"ready_in_ticks", amount}}},
    };
    table.insert(table.end(), later.begin(), later.end());
    return table;
}

/// In the order of `EventKind`.
std::vector<EventDescription> describe_events() {
    using enum EventMember::Source;
    using Kind = EventKind;
    constexpr EventMember cell_x{"x", x};
    constexpr EventMember cell_y{"y", y};
    constexpr EventMember target{"target", other};
    constexpr EventMember skill{"skill", name};
    constexpr EventMember item{"item", name};
    constexpr EventMember count{"count", amount};
    std::vector<EventDescription> table{
        {Kind::spawn, {cell_x, cell_y}, "is born at ({x}, {y})"},
        {Kind::move, {cell_x, cell_y}, "moves to ({x}, {y})"},
        {Kind::state, {{"from", from}, {"to", to}, {"reason", reason}}, "{from} → {to}"},
        {Kind::attack,
         {target,
          skill,
          {"hit", flag},
          {"damage", amount},
          {"outcome", detail_or_flag_word, {"miss", "hit"}},
          {"absorbed", extra}},
         "hits {target} for {damage}",
         "is hit by {id} for {damage}"},
        {Kind::shell, {cell_x, cell_y, skill}, "shells ({x}, {y})"},
        {Kind::death, {{"killer", other}}, "is killed by {killer}", "kills {id}"},
        {Kind::drop, {item, count, {"attribute", detail}}, "drops {count} × {item}"},
        {Kind::announce,
         {{"what", flag_word, {"respawn", "death"}}, {"npc", npc_type}, {"line", server_line}, {"minutes", amount}},
         "is announced"},
        {Kind::recycle, {}, "leaves the scene"},
        {Kind::exp, {target, {"amount", amount}}, "gives {target} {amount} exp", "earns {amount} exp from {id}"},
        {Kind::pickup, {item, count}, "picks up {count} × {item}"},
        {Kind::refusal, {{"amount", amount}}},
        {Kind::heal,
         {target, skill, {"amount", amount}},
         "heals {target} by {amount}",
         "is healed by {id} by {amount}"},
        {Kind::status,
         {{"status", name}, {"source", other}, {"stacks", amount}},
         "is under {status} from {source}",
         "puts {id} under {status}"},
        {Kind::warmup, {target, skill, cell_x, cell_y}, "warms up at ({x}, {y})", "is aimed at by {id}"},
        {Kind::area,
         {{"area", other}, skill, cell_x, cell_y},
         "leaves the area {area} at ({x}, {y})",
         "is left by {id}"},
        {Kind::summon, {{"summon", other}, skill}, "summons {summon}", "is summoned by {id}"},
        {Kind::visit,
         {target, {"service", service}, {"shops", shops}, {"quests", quests}},
         "visits {target}",
         "is visited by {id}"},
        {Kind::gather, {target}, "harvests {target}", "is harvested by {id}"},
    };
    return with_later_kinds(std::move(table));
}

} // namespace

const EventDescription& description_of(EventKind kind) {
    static const std::vector<EventDescription> table = describe_events();
    ensure(index_of(kind) < table.size() && table[index_of(kind)].kind == kind,
           "every kind of event is described, in order");
    return table[index_of(kind)];
}

} // namespace npcsim
