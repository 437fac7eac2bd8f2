#include "core/error.hpp"
#include "replay/recording/log_codec.hpp"
#include "replay/state/snapshot.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::forged_state_test {
namespace {

constexpr Tick saved_at{5};

struct Forgery {
    int id;
    RecordKind record_kind;
    std::string field;
    std::int64_t value;
};

constexpr std::int64_t number_for(State state) { return static_cast<std::int64_t>(state); }

/// Saves the wolf's chase of the bait with these fields forged, and returns why the state is refused. Returns "" if it
/// is restored.
std::string refusal_of(const std::vector<Forgery>& forgeries) {
    Story story("ai.classic.leash = 'engage'");
    story.run_to(saved_at.n);
    const StateSchema schema = StateSchema::of(*story.scenario.content);
    ChangeLog log;
    each_state_record(story.scene_of(wolf), [&]<class Record>(ActorId id, std::uint32_t key, const Record& record) {
        FieldValues values = values_of(record);
        for (const Forgery& forgery : forgeries) {
            if (forgery.record_kind != Record::record_kind || actor_id(forgery.id) != id) continue;
            for (const FieldInfo& field : schema.record_kinds[index_of(Record::record_kind)].fields) {
                if (field.name == forgery.field) values[field.tag] = forgery.value;
            }
        }
        Record forged;
        assign_fields(forged, values);
        log.add(saved_at, id, key, Record{}, forged);
    });
    ColumnWriter columns;
    write_changes(columns, log, schema);
    try {
        World world(*story.scenario.content, 1);
        restore_snapshot(world, saved_at, columns.take().bytes, schema);
        return "";
    } catch (const InputError& refusal) {
        return refusal.what();
    }
}

} // namespace

TEST_CASE("a saved state with a number that no run can produce is refused") {
    CHECK(refusal_of({}).empty());
    CHECK_SAYS(refusal_of({{wolf, RecordKind::actor, "hp", -1}}), "actor 100 has an impossible hp");
    CHECK_SAYS(refusal_of({{wolf, RecordKind::hate, "hate", max_amount + 1}}), "impossible hate");
    CHECK_SAYS(refusal_of({{wolf, RecordKind::cold_state, "path_to_y", -1}}), "impossible path_to_y");
    CHECK_SAYS(refusal_of({{wolf, RecordKind::cold_state, "aim_x", max_map_side}}), "impossible aim_x");
}

TEST_CASE("a recorded actor is shown by its id and as nobody where no id gives that number") {
    const FieldInfo target{0, "target", FieldKind::actor, {}};
    CHECK(StateSchema().show(target, encode_field(actor_id(wolf))) == Value(wolf));
    CHECK(StateSchema().show(target, std::numeric_limits<std::int64_t>::min()).is_null());
}

TEST_CASE("a saved state that the rules could not go on from is refused") {
    CHECK_SAYS(refusal_of({{wolf, RecordKind::actor, "state", number_for(State::ordered_move)}}), "not for its kind");
    CHECK_SAYS(refusal_of({{wolf, RecordKind::actor, "state", number_for(State::area)}}), "not for its kind");
    CHECK_SAYS(refusal_of({{bait, RecordKind::actor, "state", number_for(State::chase)}}), "not for its kind");
    CHECK_SAYS(refusal_of({{wolf, RecordKind::hate, "order", 0}}), "hates where it cannot");
    CHECK_SAYS(refusal_of({{bait, RecordKind::actor, "hp", 0}}), "actor 100 hates where it cannot");
    // The yard is 40 cells wide.
    CHECK_SAYS(refusal_of({{wolf, RecordKind::tactics, "anchor_x", 40}}), "began its fight on a blocked cell");
    CHECK_SAYS(refusal_of({{wolf, RecordKind::combat_slot, "berth_x", 40}}), "off the map");
    const Forgery far_aim{bait, RecordKind::cold_state, "aim_x", 40};
    CHECK(refusal_of({far_aim}).empty());
    CHECK_SAYS(refusal_of({far_aim, {bait, RecordKind::actor, "state", number_for(State::roam)}}), "off the map");
}

} // namespace npcsim::testing::forged_state_test
