// An input is a few forgeries in a sound snapshot. No hash is checked, as if the forger had put that right too.
// The recording target covers a snapshot's bytes.

#include "formats/binary/struct_file.hpp"
#include "fuzz/target.hpp"
#include "replay/recording/log_codec.hpp"
#include "replay/state/snapshot.hpp"
#include "support/random_world.hpp"

namespace npcsim::fuzz {
namespace {

constexpr Tick saved_tick{90};
constexpr std::size_t stage_count = 24;
constexpr std::size_t forgery_bytes = 8;

using SceneTerms = std::vector<StateRecord>;

struct Stage {
    Scenario scenario;
    StateSchema schema;
    std::vector<SceneTerms> scenes;
};

/// Random worlds use every rule within a few seconds.
Stage make_stage(std::uint64_t seed) {
    const testing::RandomWorld random(seed);
    Diagnostics diagnostics;
    const Scenario scenario = testing::scenario_of({random.toml, random.whole_ai}, random.maps, diagnostics);
    Stage stage{scenario, StateSchema::of(*scenario.content), {}};
    World world(*scenario.content, seed);
    world.advance_to(saved_tick);
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        SceneTerms& records = stage.scenes.emplace_back();
        each_state_record(world.scene(index), [&]<class Record>(ActorId id, std::uint32_t key, const Record& record) {
            records.push_back({id, Record::record_kind, key, values_of(record)});
        });
    }
    return stage;
}

const Stage& stage_at(std::size_t place) {
    static std::map<std::size_t, Stage> stages;
    place %= stage_count;
    if (!stages.contains(place)) stages.emplace(place, make_stage(place));
    return stages.at(place);
}

/// Four bytes pick a term, what to change and the kind of value, and four more pick the value.
void forge(SceneTerms& records, std::string_view bytes, const StateSchema& schema) {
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

std::string snapshot_of(const std::vector<SceneTerms>& scenes, const StateSchema& schema) {
    ColumnWriter columns;
    for (const SceneTerms& records : scenes) {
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
    if (input.empty() || input.size() > 1 + 4 * forgery_bytes) return;
    const std::size_t choice = static_cast<unsigned char>(input.front());
    const Stage& stage = stage_at(choice);
    std::vector<SceneTerms> scenes = stage.scenes;
    for (input.remove_prefix(1); input.size() >= forgery_bytes; input.remove_prefix(forgery_bytes))
        forge(scenes[choice / stage_count % scenes.size()], input, stage.schema);
    World world(*stage.scenario.content, choice % stage_count, {.tracking = Tracking::changes});
    restore_snapshot(world, saved_tick, snapshot_of(scenes, stage.schema), stage.schema);
    world.advance_to(saved_tick + Ticks{12});
}

Seeds snapshot_seeds() {
    Seeds seeds;
    for (std::size_t place = 0; place < stage_count; ++place)
        seeds.emplace_back(1 + 2 * forgery_bytes, static_cast<char>(place));
    return seeds;
}

} // namespace

Target snapshot_target() { return {"snapshot", run_snapshot, snapshot_seeds}; }

} // namespace npcsim::fuzz
