#include "replay/state/snapshot.hpp"

#include "core/error.hpp"
#include "replay/recording/log_codec.hpp"
#include "replay/state/state_check.hpp"

#include <algorithm>

namespace npcsim {

Payload save_snapshot(const World& world, const StateSchema& schema) {
    ColumnWriter columns;
    ChangeLog log;
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        log.clear();
        each_state_record(world.scene(index), [&]<class Record>(ActorId id, std::uint32_t key, const Record& record) {
            log.add(world.now(), id, key, Record{}, record);
        });
        write_changes(columns, log, schema);
    }
    return columns.take();
}

void restore_snapshot(World& world, Tick tick, const std::string& snapshot, const StateSchema& schema) {
    const std::vector<ScenePlan>& scenes = world.content().scenes;
    const auto same_name = [](const ScenePlan& scene, const std::string& name) { return scene.row == name; };
    if (!std::equal(scenes.begin(), scenes.end(), schema.scenes.begin(), schema.scenes.end(), same_name)) {
        throw InputError("the saved state has other scenes than the scenario");
    }
    ColumnReader columns(snapshot);
    world.restore(tick, [&](std::size_t, SceneLoader& loader) {
        read_changes(columns, schema, [&](const StoredChange& change) {
            if (change.record_kind >= count_of<RecordKind>) throw InputError("the saved state needs a newer npcsim");
            StateRecord state_record{change.id, static_cast<RecordKind>(change.record_kind), change.key, {}};
            change.apply_to(state_record.values, schema);
            loader.add(state_record);
        });
    });
    check_restored(world);
}

} // namespace npcsim
