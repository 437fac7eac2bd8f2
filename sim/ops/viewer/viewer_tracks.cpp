// Builds the viewer's tracks from a recording's changes and events, and packs the tracks as page data.

#include "ops/viewer/viewer_tracks.hpp"

#include "core/error.hpp"
#include "formats/output/wording.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// The fields that always get a track, as "record kind.field".
constexpr auto drawn_fields =
    words("actor.state", "actor.x", "actor.y", "actor.hp", "actor.target", "actor.home_x", "actor.home_y",
          "actor.offline", "hate.hate", "hate.order", "tactics.anchored", "tactics.anchor_x", "tactics.anchor_y",
          "warmup.warmup_skill", "warmup.warmup_target", "warmup.warmup_x", "warmup.warmup_y", "warmup.warmup_began",
          "warmup.warmup_lands", "warmup.channel_ends", "warmup.warmup_radius", "warmup.warmup_arc",
          "warmup.warmup_facing", "status.stacks", "status.until", "status.source", "status.number", "status.absorb",
          "resource.amount", "stat.value", "stat.millionths", "stat.word", "stat.modified");

/// A field's id is the same in every recording, because record kinds and tags are never renumbered.
constexpr std::size_t field_id(std::size_t record_kind, unsigned tag) { return record_kind * max_fields + tag; }

// These two tracks are not recorded state. The value of the first is a role's index plus 1, or 0 for the spawn's role.
constexpr std::size_t changed_role_field = field_id(max_kinds, 0);
constexpr std::size_t differs_field = field_id(max_kinds, 1);

/// The field tags of `Event` in a recording. The format guarantees that they never change.
enum EventTag : std::uint8_t {
    x_tag,
    y_tag,
    from_tag,
    to_tag,
    reason_tag,
    other_tag,
    name_tag,
    amount_tag,
    flag_tag,
    detail_tag,
    extra_tag
};

constexpr std::uint64_t address_of(std::uint64_t kind, std::uint32_t key) { return kind << 32 | key; }

std::uint64_t field_digest(std::uint64_t state_record, unsigned tag, std::int64_t value) {
    return value == 0 ? 0 : mix(mix(state_record * max_fields + tag + 1) + static_cast<std::uint64_t>(value));
}

bool is_shown(EventKind kind) {
    using enum EventKind;
    constexpr std::array notes_shown{pickup, cast, overheal, status_end, blast, cone};
    return is_note(kind) ? std::ranges::count(notes_shown, kind) > 0 : kind != move;
}

/// The columns of an event that depend on its kind, as `readEvents` in scene_tracks.js describes them.
std::array<std::int64_t, 5> columns_of(EventKind kind, const FieldValues& values) {
    using enum EventKind;
    switch (kind) {
    case state: return {values[reason_tag], values[from_tag], values[to_tag]};
    case fizzle: return {values[name_tag], values[reason_tag]};
    case spawn:
    case death:
    case shell:
    case warmup:
    case area: return {values[name_tag], values[x_tag], values[y_tag]};
    case blast:
    case cone: return {values[name_tag], values[x_tag], values[y_tag], values[amount_tag], values[extra_tag]};
    default: return {values[name_tag], values[amount_tag], values[flag_tag], values[detail_tag], values[extra_tag]};
    }
}

Value::List choices_of_field(const RecordSchema& record, unsigned tag) {
    const FieldInfo* field = record.field(tag);
    return field != nullptr ? Value::List(field->choices.begin(), field->choices.end()) : Value::List{};
}

/// What the page needs to name each field and to show its values.
Value fields_tree(const StateSchema& schema) {
    Value::List fields{Value::Object{{"id", changed_role_field}, {"record", "viewer"}, {"name", "role"}},
                       Value::Object{{"id", differs_field}, {"record", "viewer"}, {"name", "differs"}}};
    for (std::size_t record_kind = 0; record_kind < schema.record_kinds.size(); ++record_kind) {
        const RecordSchema& record = schema.record_kinds[record_kind];
        for (const FieldInfo& field : record.fields) {
            Value& tree = fields.emplace_back(Value::Object{{"id", field_id(record_kind, field.tag)},
                                                            {"record", record.name},
                                                            {"name", field.name},
                                                            {"kind", word(field.kind)}});
            if (record.key) tree.add("key", word(*record.key));
            if (field.kind == FieldKind::choice) tree.add("choices", choices_of_field(record, field.tag));
        }
    }
    return fields;
}

} // namespace

void ViewerTracks::Track::add(Tick tick, std::int64_t value) {
    ticks.add_step_to(tick.n);
    values.add_step_to(value);
    ++length;
}

bool ViewerTracks::Track::equals(const Track& other) const {
    return ticks.bytes() == other.ticks.bytes() && values.bytes() == other.values.bytes();
}

ViewerTracks::ViewerTracks(Recording& recording, const Excerpt& excerpt, bool to_be_compared)
    : recording_(recording), history_(recording.history()), excerpt_(excerpt), to_be_compared_(to_be_compared),
      role_table_(history_), is_drawn_(differs_field + 1) {
    const StateSchema& schema = recording.schema();
    if (schema.scenes != history_.schema().scenes)
        throw InputError(fmt::format("{}: its scenes are not those of its settings", recording.path().string()));
    is_drawn_[changed_role_field] = is_drawn_[differs_field] = true;
    for (std::size_t record_kind = 0; record_kind < schema.record_kinds.size(); ++record_kind) {
        for (const FieldInfo& field : schema.record_kinds[record_kind].fields) {
            const auto* found = std::find(drawn_fields.begin(), drawn_fields.end(),
                                          schema.record_kinds[record_kind].name + '.' + field.name);
            is_drawn_[field_id(record_kind, field.tag)] = found != drawn_fields.end();
        }
    }
    const std::set<std::string_view> shown(excerpt.scenes.begin(), excerpt.scenes.end());
    for (const std::string& scene : schema.scenes) {
        scenes_.emplace_back();
        if (shown.contains(scene)) scenes_.back() = SceneTracks();
    }
    const Tick last = std::min(excerpt.last, recording.last_tick());
    recording.each_change(std::min(excerpt.first, last), last, [&](std::size_t scene, const StoredChange& change) {
        if (!scenes_[scene] || change.id == ActorId::none) return;
        if (change.record_kind == index_of(RecordKind::item)) add_item(*scenes_[scene], change);
        else add(*scenes_[scene], change);
    });
    recording.each_event(excerpt.first, last, [&](std::size_t scene, const StoredEvent& event) {
        if (scenes_[scene]) add(*scenes_[scene], event);
    });
}

void ViewerTracks::add(SceneTracks& scene_tracks, const StoredChange& change) {
    ActorTracks& actor_tracks = scene_tracks.actors[change.id];
    const std::uint64_t address = address_of(change.record_kind, change.key);
    FieldValues& state_record = actor_tracks.records[address];
    const FieldValues before = state_record;
    if (change.tags == 0) state_record = {};
    else change.apply_to(state_record, recording_.schema());

    std::uint64_t digest = actor_tracks.digests_by_tick.empty() ? 0 : actor_tracks.digests_by_tick.back().digest;
    for (std::uint32_t tags = change.tags == 0 ? ~0U : change.tags; tags != 0; tags &= tags - 1) {
        const auto tag = static_cast<unsigned>(std::countr_zero(tags));
        if (before[tag] == state_record[tag]) continue;
        if (to_be_compared_)
            digest += field_digest(address, tag, state_record[tag]) - field_digest(address, tag, before[tag]);
        if (const std::size_t field = field_id(change.record_kind, tag); is_drawn_[field] || to_be_compared_)
            actor_tracks.tracks[address_of(field, change.key)].add(change.tick, state_record[tag]);
    }
    if (change.record_kind == index_of(RecordKind::identity)) add_identity(actor_tracks, change, state_record);
    if (change.tags == 0) actor_tracks.records.erase(address);
    if (!to_be_compared_) return;
    if (actor_tracks.digests_by_tick.empty() || actor_tracks.digests_by_tick.back().tick != change.tick)
        actor_tracks.digests_by_tick.push_back({change.tick});
    actor_tracks.digests_by_tick.back().digest = digest;
}

void ViewerTracks::add_identity(ActorTracks& actor_tracks, const StoredChange& change, const FieldValues& values) {
    Identity identity;
    assign_fields(identity, values);
    if (identity.spawn_template != Name::none) actor_tracks.spawn_template = identity.spawn_template;
    const bool is_changed = identity.ai != Name::none || identity.kind != Name::none || identity.script != Name::none;
    const std::uint64_t address = address_of(changed_role_field, 0);
    if (!is_changed && !actor_tracks.tracks.contains(address)) return;
    const std::size_t role = is_changed ? role_table_.role_index(change.id, identity) + 1 : 0;
    actor_tracks.tracks[address].add(change.tick, static_cast<std::int64_t>(role));
}

void ViewerTracks::add_item(SceneTracks& scene_tracks, const StoredChange& change) const {
    FieldValues values{};
    if (const auto old = scene_tracks.items_on_ground.extract({change.id, change.key})) {
        ItemSpan& span = scene_tracks.items[old.mapped()];
        span.until = change.tick;
        values = values_of(span.item);
    }
    if (change.tags == 0) return;
    change.apply_to(values, recording_.schema());
    scene_tracks.items_on_ground[{change.id, change.key}] = scene_tracks.items.size();
    assign_fields(scene_tracks.items.emplace_back(ItemSpan{change.tick}).item, values);
}

void ViewerTracks::add(SceneTracks& scene_tracks, const StoredEvent& event) {
    const auto kind = static_cast<EventKind>(event.kind);
    if (!is_shown(kind)) return;
    const std::array rest = columns_of(kind, event.values);
    scene_tracks.events[0].add_step_to(event.tick.n);
    scene_tracks.events[1].add(event.kind);
    scene_tracks.events[2].add_step_to(number_of(event.id));
    scene_tracks.events[3].add(event.values[other_tag]);
    for (std::size_t i = 0; i < rest.size(); ++i) scene_tracks.events[4 + i].add(rest[i]);
    ++scene_tracks.event_count;
}

void ViewerTracks::mark_differences(ActorTracks& a, ActorTracks& b) {
    const std::array digests_by_tick{std::exchange(a.digests_by_tick, {}), std::exchange(b.digests_by_tick, {})};
    std::array<std::size_t, 2> next{};
    std::array<std::uint64_t, 2> digests{};
    const auto next_tick = [&](std::size_t side) {
        return next[side] < digests_by_tick[side].size() ? digests_by_tick[side][next[side]].tick : never;
    };
    bool differs = false;
    for (Tick tick; (tick = std::min(next_tick(0), next_tick(1))) != never;) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (next_tick(side) == tick) digests[side] = digests_by_tick[side][next[side]++].digest;
        }
        if (differs == (digests[0] != digests[1])) continue;
        differs = !differs;
        for (ActorTracks* actor_tracks : {&a, &b})
            actor_tracks->tracks[address_of(differs_field, 0)].add(tick, differs ? 1 : 0);
    }
}

void ViewerTracks::drop_equal_tracks(ActorTracks& a, ActorTracks& b) const {
    std::erase_if(a.tracks, [&](const auto& entry) {
        const auto other = b.tracks.find(entry.first);
        if (is_drawn_[entry.first >> 32] || other == b.tracks.end() || !other->second.equals(entry.second))
            return false;
        b.tracks.erase(other);
        return true;
    });
}

void mark_differences(ViewerTracks& a, ViewerTracks& b) {
    // Each scene that is shown, with its tracks on each side that has the scene.
    std::map<std::string_view, std::array<ViewerTracks::SceneTracks*, 2>> scenes;
    for (std::size_t side = 0; side < 2; ++side) {
        ViewerTracks& tracks = side == 0 ? a : b;
        for (std::size_t i = 0; i < tracks.scenes_.size(); ++i) {
            if (tracks.scenes_[i]) scenes[tracks.recording_.schema().scenes[i]][side] = &*tracks.scenes_[i];
        }
    }
    for (const auto& [name, sides] : scenes) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (sides[side] == nullptr) continue;
            ViewerTracks::SceneTracks* other = sides[1 - side];
            for (auto& [id, actor_tracks] : sides[side]->actors) {
                ViewerTracks::ActorTracks absent;
                const bool is_in_both = other != nullptr && other->actors.contains(id);
                ViewerTracks::mark_differences(actor_tracks, is_in_both ? other->actors.at(id) : absent);
                if (is_in_both && side == 0) a.drop_equal_tracks(actor_tracks, other->actors.at(id));
            }
        }
    }
}

Value ViewerTracks::scene_tree(const SceneTracks& scene_tracks, std::size_t scene) {
    std::map<ActorId, const ActorTracks*> actors;
    for (const auto& [id, actor_tracks] : scene_tracks.actors) {
        // An id without a track for "actor.state" appears only in scene tables, and has nothing to draw.
        if (actor_tracks.tracks.contains(0)) actors.emplace(id, &actor_tracks);
    }
    Numbers directory; // lists the actors, and the field id, key and length of each of their tracks
    directory.add(std::ssize(actors));
    std::string ticks;
    std::string values;
    std::int64_t points = 0;
    for (const auto& [id, actor_tracks] : actors) {
        directory.add_step_to(number_of(id));
        directory.add(
            static_cast<std::int64_t>(role_table_.role_index(id, {.spawn_template = actor_tracks->spawn_template})));
        directory.add(std::ssize(actor_tracks->tracks));
        std::map<std::uint64_t, const Track*> tracks;
        for (const auto& [address, track] : actor_tracks->tracks) tracks.emplace(address, &track);
        for (const auto& [address, track] : tracks) {
            directory.add(static_cast<std::int64_t>(address >> 32));
            directory.add(static_cast<std::uint32_t>(address));
            directory.add(track->length);
            ticks += track->ticks.bytes();
            values += track->values.bytes();
            points += track->length;
        }
    }
    Numbers items;
    items.add(std::ssize(scene_tracks.items));
    for (const auto& [from, until, item] : scene_tracks.items) {
        items.add_step_to(from.n);
        for (const std::int64_t number : {encode_field(until) - from.n, encode_field(item.cell.x),
                                          encode_field(item.cell.y), encode_field(item.name), encode_field(item.count)})
            items.add(number);
    }
    Value::List events;
    for (const Numbers& column : scene_tracks.events) events.emplace_back(packed(column.bytes()));
    return Value::Object{{"terrain", terrain_of(history_.present.content->scenes[scene])},
                         {"directory", packed(directory.bytes())},
                         {"points", points},
                         {"ticks", packed(ticks)},
                         {"values", packed(values)},
                         {"items", packed(items.bytes())},
                         {"event_count", scene_tracks.event_count},
                         {"events", std::move(events)}};
}

Value ViewerTracks::to_tree() {
    const StateSchema& schema = recording_.schema();
    Value::List scene_trees;
    for (std::size_t scene = 0; scene < scenes_.size(); ++scene) {
        if (scenes_[scene]) scene_trees.push_back(scene_tree(*scenes_[scene], scene));
    }
    Value::List names;
    for (const auto& [name, text] : schema.names)
        names.emplace_back(Value::List{static_cast<std::uint32_t>(name), text});
    return Value::Object{{"title", recording_.settings()["name"]},
                         {"seed", cell_text(recording_.settings()["seed"])},
                         {"fields", fields_tree(schema)},
                         {"states", choices_of_field(schema.event, to_tag)},
                         {"reasons", choices_of_field(schema.event, reason_tag)},
                         {"event_kinds", Value::List(schema.event_kinds.begin(), schema.event_kinds.end())},
                         {"names", std::move(names)},
                         {"epochs", role_table_.epochs()},
                         {"scenes", std::move(scene_trees)}};
}

} // namespace npcsim
