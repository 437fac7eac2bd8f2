// An input describes a few edits to a valid snapshot. No hash is checked, as if the hash had been corrected after the
// edits. The recording target covers a snapshot's raw bytes.

#include "formats/binary/struct_file.hpp"
#include "fuzz/target.hpp"
#include "replay/recording/log_codec.hpp"
#include "replay/state/snapshot.hpp"
#include "support/random_world.hpp"

namespace npcsim::fuzz {
namespace {

constexpr Tick saved_tick{90};
constexpr std::size_t world_count = 24;
constexpr std::size_t edit_bytes = 8;

using SceneRecords = std::vector<StateRecord>;

struct SavedState {
    Scenario scenario;
    StateSchema schema;
    std::vector<SceneRecords> scenes;
};

/// Random worlds use every rule within a few seconds.
SavedState make_saved_state(std::uint64_t seed) {
    const testing::RandomWorld random(seed);
    Diagnostics diagnostics;
    const Scenario scenario = testing::scenario_of(random.layers(), random.maps, diagnostics);
    SavedState saved{scenario, StateSchema::of(*scenario.content), {}};
    World world(*scenario.content, seed);
    world.advance_to(saved_tick);
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        SceneRecords& records = saved.scenes.emplace_back();
        each_state_record(world.scene(index), [&]<class Record>(ActorId id, std::uint32_t key, const Record& record) {
            records.push_back({id, Record::record_kind, key, values_of(record)});
        });
    }
    return saved;
}

const SavedState& saved_state_at(std::size_t place) {
    static std::map<std::size_t, SavedState> states;
    place %= world_count;
    if (!states.contains(place)) states.emplace(place, make_saved_state(place));
    return states.at(place);
}

/// Applies one edit. Four bytes pick a state record, what to change and the kind of value. Four more pick the value.
void apply_edit(SceneRecords& records, std::string_view bytes, const StateSchema& schema) {
    Rolls rolls(mix(static_cast<std::uint32_t>(take_int32(bytes))));
    const std::int64_t number = take_int32(bytes);
    const std::size_t place = rolls.index(records.size());
    const StateRecord other = records[static_cast<std::size_t>(std::abs(number)) % records.size()];
    const std::vector<FieldInfo>& fields = schema.record_kinds[index_of(records[place].record_kind)].fields;
    const unsigned tag = fields[rolls.index(fields.size())].tag;
    const std::array<std::int64_t, 7> values{
        0, 1, number & 63, number, number * (1 << 30), encode_field(other.id), other.values[tag]};
    const std::int64_t value = values[rolls.index(values.size())];
    switch (rolls.below(12)) {
    case 0: records[place].id = other.id; break;
    case 1: records[place].key = static_cast<std::uint32_t>(value); break;
    case 2: records[place].values = {}; break;
    case 3: records.push_back({records[place].id, other.record_kind, other.key, other.values}); break;
    case 4: records.push_back({records[place].id, other.record_kind, number_of(other.id), other.values}); break;
    default: records[place].values[tag] = value;
    }
}

std::string snapshot_of(const std::vector<SceneRecords>& scenes, const StateSchema& schema) {
    ColumnWriter columns;
    for (const SceneRecords& records : scenes) {
        ChangeLog log;
        for (const StateRecord& state_record : records) {
            each_record_kind([&]<class Record>(const Record& blank) {
                if (Record::record_kind != state_record.record_kind) return;
                Record record;
                assign_fields(record, state_record.values);
                log.add(saved_tick, state_record.id, state_record.key, blank, record);
            });
        }
        write_changes(columns, log, schema);
    }
    return columns.take().bytes;
}

/// The first byte picks the world and the scene.
void run_snapshot(std::string_view input) {
    if (input.empty() || input.size() > 1 + 4 * edit_bytes) return;
    const std::size_t choice = static_cast<unsigned char>(input.front());
    const SavedState& saved = saved_state_at(choice);
    std::vector<SceneRecords> scenes = saved.scenes;
    for (input.remove_prefix(1); input.size() >= edit_bytes; input.remove_prefix(edit_bytes))
        apply_edit(scenes[choice / world_count % scenes.size()], input, saved.schema);
    World world(*saved.scenario.content, choice % world_count, {.tracking = Tracking::changes});
    restore_snapshot(world, saved_tick, snapshot_of(scenes, saved.schema), saved.schema);
    world.advance_to(saved_tick + Ticks{12});
}

Seeds snapshot_seeds() {
    Seeds seeds;
    for (std::size_t place = 0; place < world_count; ++place)
        seeds.emplace_back(1 + 2 * edit_bytes, static_cast<char>(place));
    return seeds;
}

} // namespace

Target snapshot_target() { return {"snapshot", run_snapshot, snapshot_seeds}; }

} // namespace npcsim::fuzz
