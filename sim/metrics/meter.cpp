#include "metrics/meter.hpp"

#include "rules/resources/resources.hpp"

#include <algorithm>

namespace npcsim {

void each_event_in_order(const World& world, const std::function<void(const Event&)>& visit) {
    std::vector<const Event*> events;
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        for (const Event& event : world.scene(index).events) {
            if (event.kind != EventKind::move) events.push_back(&event);
        }
    }
    if (world.scene_count() > 1) std::ranges::stable_sort(events, {}, [](const Event* event) { return event->tick.n; });
    for (const Event* event : events) visit(*event);
}

void Meter::change_content(const Content& content) {
    contents_.push_back(&content);
    std::unordered_map<std::string, Who> known;
    for (const WhoTotals& who : whos_) known.emplace(who.key, static_cast<Who>(known.size()));
    who_of_subject_.clear();
    for (const Role* role : content.subjects) {
        const auto [entry, is_new] = known.try_emplace(role->definition->key, static_cast<Who>(whos_.size()));
        if (is_new) whos_.push_back({role->definition->key, role->is_player() ? "" : role->npc->name});
        who_of_subject_.push_back(entry->second);
    }
}

Meter::RowKey Meter::key_for(ActorId id, Name name) const {
    const Fighter& fighter = fighters_.at(id);
    return {fighter.owner, fighter.who, name};
}

// A basic attack has no `cast` note, so its first effect in a tick stands for its use.
Meter::Row& Meter::row_of_effect(const Event& event) {
    Fighter& fighter = fighters_.at(event.id);
    Row& row = rows_[{event.kind == EventKind::shell ? fighter.owner : who_of_subject_[event.subject], fighter.who,
                      event.name}];
    const bool is_shell_hit = event.gun_subject != Event::no_subject;
    if (event.name == Name::none && !is_shell_hit && std::exchange(fighter.last_basic_attack, event.tick) != event.tick)
        row.add(MeterCount::uses);
    return row;
}

void Meter::add_attack(const Event& event) {
    const Content& content = *contents_.back();
    Row& row = row_of_effect(event);
    const bool is_on_player = content.subjects[event.other_subject]->is_player();
    if (is_on_player) row.add(MeterCount::damage_to_players, event.amount);
    // As in the metrics, what players do to their own side is not damage dealt.
    if (!is_on_player || !content.subjects[event.subject]->is_player()) row.add(MeterCount::damage, event.amount);
    row.add(MeterCount::damage_absorbed, event.extra);
    row.add(MeterCount::hits, event.flag ? 1 : 0);
    ++row.outcomes[event.detail != Name::none ? event.detail : event.flag ? content.hit_outcome : Name::none];

    Fighter& victim = fighters_.at(event.other);
    if (std::exchange(victim.last_hit_at, event.tick) != event.tick) victim.last_hits.clear();
    victim.last_hits.push_back({event.id, event.amount, &row});
}

void Meter::add_status(const Event& event) {
    Fighter& bearer = fighters_.at(event.id);
    count_time(bearer, event.tick);
    const bool is_per_source = contents_.back()->named<Status>(event.name)->per_source;
    std::erase_if(bearer.statuses, [&](const Held& held) {
        return held.status == event.name && (!is_per_source || held.source == event.other);
    });
    if (event.kind == EventKind::status_end) return;
    const auto is_same = [&](const Held& held) { return held.status == event.name; };
    if (std::ranges::count_if(bearer.statuses, is_same) == max_status_sources)
        bearer.statuses.erase(std::ranges::find_if(bearer.statuses, is_same));
    const RowKey key = key_for(fighters_.contains(event.other) ? event.other : event.id, event.name);
    bearer.statuses.push_back({event.name, event.other, key});
    rows_[key].add(MeterCount::applications);
}

void Meter::add_pool_change(const Event& event) {
    RowKey key = key_for(event.id, event.name);
    key.is_regeneration = event.reason == Reason::regeneration;
    auto& pool = rows_[key].pools[event.detail];
    const PoolCount count = event.amount > 0 ? PoolCount::gained : event.flag ? PoolCount::spent : PoolCount::lost;
    pool[index_of(count)] += std::abs(event.amount);
    pool[index_of(PoolCount::wasted)] += event.extra;
}

void Meter::add_death(const Event& event) {
    Fighter& victim = fighters_.at(event.id);
    count_time(victim, event.tick);
    victim.statuses.clear();
    if (event.other_subject == Event::no_subject || victim.last_hit_at != event.tick) return;
    const Hit* lethal = nullptr;
    for (const Hit& hit : victim.last_hits) {
        if (hit.attacker == event.other && (lethal == nullptr || hit.damage > lethal->damage)) lethal = &hit;
    }
    if (lethal != nullptr) lethal->row->add(MeterCount::kills);
}

void Meter::count_time(Fighter& fighter, Tick now) {
    const std::int64_t ticks = (now - std::exchange(fighter.counted_until, now)).n;
    if (!fighter.is_fighting || ticks == 0) return;
    whos_[fighter.who].engaged_ticks += ticks;
    for (auto held = fighter.statuses.begin(); held != fighter.statuses.end(); ++held) {
        // The instances from two players of one group count once.
        if (std::none_of(fighter.statuses.begin(), held, [&](const Held& other) { return other.row == held->row; }))
            rows_[held->row].held_ticks[fighter.who] += ticks;
    }
}

void Meter::add(const Event& event) {
    if (event.subject == Event::no_subject) return;
    const auto count = [&](MeterCount what, ActorId id, Name name, std::int64_t amount = 1) {
        rows_[key_for(id, name)].add(what, amount);
    };
    switch (event.kind) {
    case EventKind::spawn: {
        Fighter& fighter = fighters_[event.id];
        fighter.who = who_of_subject_[event.subject];
        fighter.owner = who_of_subject_[event.other_subject];
        break;
    }
    case EventKind::fight: {
        Fighter& fighter = fighters_.at(event.id);
        count_time(fighter, event.tick);
        fighter.is_fighting = event.flag;
        whos_[fighter.who].fight_time.add(event);
        break;
    }
    case EventKind::attack: add_attack(event); break;
    case EventKind::shell: row_of_effect(event); break;
    case EventKind::heal: row_of_effect(event).add(MeterCount::healing, event.amount); break;
    case EventKind::overheal: row_of_effect(event).add(MeterCount::overhealing, event.amount); break;
    case EventKind::cast: count(MeterCount::uses, event.id, event.name); break;
    case EventKind::absorb: count(MeterCount::absorbs, event.id, event.name, event.amount); break;
    case EventKind::fizzle: count(MeterCount::fizzles, event.id, event.name); break;
    case EventKind::interrupt:
        count(MeterCount::interrupts, event.id, event.detail);
        count(MeterCount::interrupted, event.other, event.name);
        break;
    case EventKind::status:
    case EventKind::status_end: add_status(event); break;
    case EventKind::resource: add_pool_change(event); break;
    case EventKind::death: add_death(event); break;
    default: break;
    }
}

std::string Meter::text_of(Name name) const {
    for (const Content* content : contents_) {
        if (const auto found = content->names.find(name); found != content->names.end()) return found->second;
    }
    return "";
}

std::string Meter::skill_text(Name name) const { return name == Name::none ? "basic attack" : text_of(name); }

std::vector<Name> Meter::statuses_from_npcs_on(ActorId id) const {
    std::vector<Name> names;
    if (const auto fighter = fighters_.find(id); fighter != fighters_.end()) {
        for (const Held& held : fighter->second.statuses) {
            if (whos_[held.row.who].key.starts_with("npc.")) names.push_back(held.status);
        }
    }
    return names;
}

void Meter::read_pools(const World& world) {
    for (auto& [key, row] : rows_) {
        for (auto& [resource, pool] : row.pools) pool[index_of(PoolCount::left)] = 0;
    }
    for (std::size_t index = 0; index < world.scene_count() && !world.content().resources.empty(); ++index) {
        const Scene& scene = world.scene(index);
        for (const ActorHandle handle : scene.by_id()) {
            if (!fighters_.contains(scene.actor(handle).id)) continue;
            RowKey key = key_for(scene.actor(handle).id, Name::none);
            // A pet's corpse will never use what it has left.
            if (key.doer != key.who && !scene.actor(handle).alive()) continue;
            key.is_regeneration = true;
            for (const ResourcePool& pool : scene.optional_state(handle).pools)
                rows_[key].pools[pool.key][index_of(PoolCount::left)] += pool.amount;
        }
    }
}

void Meter::read_row(const RowKey& key, const Row& row, Figures& figures) const {
    const Content& content = *contents_.back();
    const std::string& who = whos_[key.who].key;
    const std::string pet = key.doer != key.who ? whos_[key.doer].key : "";
    const std::string skill = key.is_regeneration ? "regeneration" : skill_text(key.name);
    const auto put = [&](std::string_view figure, const std::string& part, std::int64_t value) {
        if (value == 0) return;
        figures[{who, pet, skill, std::string(figure), part}] += value;
        if (figure == meter_key::held_ms) return;
        std::int64_t& total = figures[{who, "", "", std::string(figure), part}];
        total = saturating_add(total, value);
    };
    auto counts = row.counts;
    // A status that no skill shares its name with is used whenever it is applied.
    if (key.name != Name::none && content.named<Skill>(key.name) == nullptr)
        counts[index_of(MeterCount::uses)] += counts[index_of(MeterCount::applications)];
    for (std::size_t i = 0; i < counts.size(); ++i) put(words_of<MeterCount>[i], "", counts[i]);
    for (const auto& [outcome, times] : row.outcomes)
        put(meter_key::outcomes,
            outcome == Name::none            ? "miss"
            : outcome == content.hit_outcome ? "hit"
                                             : text_of(outcome),
            times);
    for (const auto& [resource, pool] : row.pools) {
        for (std::size_t i = 0; i < pool.size(); ++i) put(words_of<PoolCount>[i], text_of(resource), pool[i]);
    }
    for (const auto& [bearer, ticks] : row.held_ticks)
        put(meter_key::held_ms, whos_[bearer].key, ticks * content.run.tick_ms);
}

Figures Meter::read(const World& world) {
    for (auto& [id, fighter] : fighters_) count_time(fighter, world.now());
    read_pools(world);
    Figures figures;
    for (const auto& [key, row] : rows_) read_row(key, row, figures);
    const std::int64_t tick_ms = world.content().run.tick_ms;
    for (const WhoTotals& who : whos_) {
        const auto put = [&](const char* figure, const std::string& part, std::int64_t value) {
            if (value != 0) figures[{who.key, "", "", figure, part}] = value;
        };
        put(meter_key::fight_ms, "", who.fight_time.ticks(world.now()) * tick_ms);
        put(meter_key::engaged_ms, "", who.engaged_ticks * tick_ms);
        put(meter_key::name, who.name, who.name.empty() ? 0 : 1);
    }
    return figures;
}

} // namespace npcsim
