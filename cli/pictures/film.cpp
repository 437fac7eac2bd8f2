#include "film.hpp"

#include "core/error.hpp"
#include "wording.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

/// As "part.field". The last is not of the state: see `mark_differences`.
constexpr auto drawn_fields = words(
    "actor.state", "actor.x", "actor.y", "actor.hp", "actor.target", "actor.home_x", "actor.home_y", "actor.offline",
    "hate.hate", "hate.order", "tactics.anchored", "tactics.anchor_x", "tactics.anchor_y", "warmup.warmup_skill",
    "warmup.warmup_x", "warmup.warmup_y", "warmup.warmup_began", "warmup.warmup_lands", "status.stacks", "differs");

/// The tags of `Event`, which are permanent.
enum EventTag : std::uint8_t { x_tag, y_tag, from_tag, to_tag, reason_tag, other_tag, name_tag, amount_tag, flag_tag };

constexpr std::uint64_t address_of(std::uint64_t kind, std::uint32_t key) { return kind << 32 | key; }

std::uint64_t field_digest(std::uint64_t term, unsigned tag, std::int64_t value) {
    return value == 0 ? 0 : mix(mix(term * max_fields + tag + 1) + static_cast<std::uint64_t>(value));
}

Value::List words_of_field(const RecordSchema& record, unsigned tag) {
    const FieldInfo* field = record.field(tag);
    return field != nullptr ? Value::List(field->choices.begin(), field->choices.end()) : Value::List{};
}

} // namespace

void Film::Track::add(Tick tick, std::int64_t value) {
    ticks.add_step_to(tick.n);
    values.add_step_to(value);
    ++length;
}

Film::Film(Recording& recording, const Excerpt& excerpt, bool to_be_compared)
    : recording_(recording), history_(recording.history()), excerpt_(excerpt), to_be_compared_(to_be_compared),
      drawn_(max_kinds) {
    const StateSchema& schema = recording.schema();
    if (schema.scenes != history_.schema().scenes)
        throw InputError(fmt::format("{}: its scenes are not those of its settings", recording.path().string()));
    for (auto& tags : drawn_) tags.fill(-1);
    for (std::size_t part = 0; part < schema.parts.size(); ++part) {
        for (const FieldInfo& field : schema.parts[part].fields) {
            const auto* found =
                std::find(drawn_fields.begin(), drawn_fields.end(), schema.parts[part].name + '.' + field.name);
            if (found != drawn_fields.end()) drawn_[part][field.tag] = static_cast<int>(found - drawn_fields.begin());
        }
    }
    for (const std::string& scene : schema.scenes) {
        reels_.emplace_back();
        if (std::find(excerpt.scenes.begin(), excerpt.scenes.end(), scene) != excerpt.scenes.end())
            reels_.back() = Reel();
    }
    const Tick last = std::min(excerpt.last, recording.last_tick());
    recording.each_change(std::min(excerpt.first, last), last, [&](std::size_t scene, const StoredChange& change) {
        if (reels_[scene] && change.id != ActorId::none && change.part != index_of(Part::item))
            add(*reels_[scene], change);
    });
    recording.each_event(excerpt.first, last, [&](std::size_t scene, const StoredEvent& event) {
        if (reels_[scene]) add(*reels_[scene], event);
    });
}

void Film::add(Reel& reel, const StoredChange& change) {
    Strand& strand = reel.strands[change.id];
    const std::uint64_t address = address_of(change.part, change.key);
    FieldValues& term = strand.terms[address];
    const FieldValues before = term;
    if (change.tags == 0) term = {};
    else change.apply_to(term, recording_.schema());

    std::uint64_t digest = strand.moments.empty() ? 0 : strand.moments.back().digest;
    for (std::uint32_t tags = change.tags == 0 ? ~0U : change.tags; tags != 0; tags &= tags - 1) {
        const auto tag = static_cast<unsigned>(std::countr_zero(tags));
        if (before[tag] == term[tag]) continue;
        if (to_be_compared_) digest += field_digest(address, tag, term[tag]) - field_digest(address, tag, before[tag]);
        if (const int field = drawn_[change.part][tag]; field >= 0)
            strand.tracks[address_of(field, change.key)].add(change.tick, term[tag]);
    }
    if (change.part == index_of(Part::identity) && term[0] != 0) strand.mould = decode_field<Name>(term[0]);
    if (change.tags == 0) strand.terms.erase(address);
    if (!to_be_compared_) return;
    if (strand.moments.empty() || strand.moments.back().tick != change.tick) strand.moments.push_back({change.tick});
    strand.moments.back().digest = digest;
}

void Film::add(Reel& reel, const StoredEvent& event) {
    const auto kind = static_cast<EventKind>(event.kind);
    if (kind == EventKind::move || is_note(kind)) return;
    const FieldValues& values = event.values;
    std::array rest{values[name_tag], values[amount_tag], values[flag_tag]};
    if (kind == EventKind::state) rest = {values[reason_tag], values[from_tag], values[to_tag]};
    if (kind == EventKind::spawn || kind == EventKind::death || kind == EventKind::shell || kind == EventKind::warmup ||
        kind == EventKind::area)
        rest = {values[name_tag], values[x_tag], values[y_tag]};
    reel.events[0].add_step_to(event.tick.n);
    reel.events[1].add(event.kind);
    reel.events[2].add_step_to(number_of(event.id));
    reel.events[3].add(values[other_tag]);
    for (std::size_t i = 0; i < rest.size(); ++i) reel.events[4 + i].add(rest[i]);
    ++reel.event_count;
}

void Film::mark_differences(Strand& a, Strand& b) {
    const std::array moments{std::exchange(a.moments, {}), std::exchange(b.moments, {})};
    std::array<std::size_t, 2> next{};
    std::array<std::uint64_t, 2> digests{};
    const auto next_tick = [&](std::size_t side) {
        return next[side] < moments[side].size() ? moments[side][next[side]].tick : never;
    };
    bool differs = false;
    for (Tick tick; (tick = std::min(next_tick(0), next_tick(1))) != never;) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (next_tick(side) == tick) digests[side] = moments[side][next[side]++].digest;
        }
        if (differs == (digests[0] != digests[1])) continue;
        differs = !differs;
        for (Strand* strand : {&a, &b})
            strand->tracks[address_of(drawn_fields.size() - 1, 0)].add(tick, differs ? 1 : 0);
    }
}

void mark_differences(Film& a, Film& b) {
    const auto reel_of = [](Film& film, const std::string& scene) {
        const std::vector<std::string>& names = film.recording_.schema().scenes;
        const auto found = std::find(names.begin(), names.end(), scene);
        return found != names.end() ? &*film.reels_[found - names.begin()] : nullptr;
    };
    for (const std::string& scene : a.excerpt_.scenes) {
        const std::array reels{reel_of(a, scene), reel_of(b, scene)};
        for (std::size_t side = 0; side < 2; ++side) {
            if (reels[side] == nullptr) continue;
            Film::Reel* other = reels[1 - side];
            for (auto& [id, strand] : reels[side]->strands) {
                Film::Strand nobody;
                const bool has_twin = other != nullptr && other->strands.contains(id);
                Film::mark_differences(strand, has_twin ? other->strands.at(id) : nobody);
            }
        }
    }
}

Value Film::reel_tree(const Reel& reel, std::size_t scene, Cast& cast) const {
    std::map<ActorId, const Strand*> strands;
    for (const auto& [id, strand] : reel.strands) {
        if (strand.tracks.contains(0)) strands.emplace(id, &strand); // others only appear in a scene's ledgers
    }
    Numbers index;
    index.add(std::ssize(strands));
    std::string ticks;
    std::string values;
    std::int64_t points = 0;
    for (const auto& [id, strand] : strands) {
        index.add_step_to(number_of(id));
        index.add(static_cast<std::int64_t>(cast.place_of(id, strand->mould)));
        index.add(std::ssize(strand->tracks));
        std::map<std::uint64_t, const Track*> tracks;
        for (const auto& [address, track] : strand->tracks) tracks.emplace(address, &track);
        for (const auto& [address, track] : tracks) {
            index.add(static_cast<std::int64_t>(address >> 32));
            index.add(static_cast<std::uint32_t>(address));
            index.add(track->length);
            ticks += track->ticks.bytes();
            values += track->values.bytes();
            points += track->length;
        }
    }
    Value::List events;
    for (const Numbers& column : reel.events) events.emplace_back(packed(column.bytes()));
    return Value::Object{{"ground", ground_of(history_.present.content->scenes[scene])},
                         {"index", packed(index.bytes())},
                         {"points", points},
                         {"ticks", packed(ticks)},
                         {"values", packed(values)},
                         {"event_count", reel.event_count},
                         {"events", std::move(events)}};
}

Value Film::to_tree() const {
    const StateSchema& schema = recording_.schema();
    Cast cast(history_);
    Value::List reels;
    for (std::size_t scene = 0; scene < reels_.size(); ++scene) {
        if (reels_[scene]) reels.push_back(reel_tree(*reels_[scene], scene, cast));
    }
    Value::List names;
    for (const auto& [name, text] : schema.names)
        names.emplace_back(Value::List{static_cast<std::uint32_t>(name), text});
    return Value::Object{{"title", recording_.settings()["name"]},
                         {"seed", cell_text(recording_.settings()["seed"])},
                         {"fields", Value::List(drawn_fields.begin(), drawn_fields.end())},
                         {"states", words_of_field(schema.event, to_tag)},
                         {"reasons", words_of_field(schema.event, reason_tag)},
                         {"event_kinds", Value::List(schema.event_kinds.begin(), schema.event_kinds.end())},
                         {"names", std::move(names)},
                         {"eras", cast.eras()},
                         {"reels", std::move(reels)}};
}

} // namespace npcsim::cli
