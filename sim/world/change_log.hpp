#pragma once

// The log of field changes that the journal writes, and that recordings store.

#include "core/fields.hpp"
#include "core/small_vector.hpp"
#include "world/actor.hpp"

#include <vector>

namespace npcsim {

struct FieldChange {
    std::int64_t before = 0;
    std::int64_t after = 0;
};

/// The change of one state record in one tick.
struct Change {
    Tick tick;
    ActorId id = ActorId::none;
    std::uint32_t key = 0;
    RecordKind record_kind = RecordKind::actor;
    std::uint32_t tags = 0; // a bit for each field that changed; 0 if the record is gone
};

struct ChangeLog {
    std::vector<Change> changes;
    SmallVector<FieldChange> fields; // the changed fields of each change in turn, by tag

    template <class Record>
    [[gnu::flatten]] void add(Tick tick, ActorId id, std::uint32_t key, const Record& before, const Record& after) {
        FieldValues old_values; // NOLINT(*-member-init): only the listed tags are read
        each_field(before, [&](unsigned tag, std::int64_t value) { old_values[tag] = value; });
        std::uint32_t tags = 0;
        std::int64_t set_bits = 0;
        // Every field is written, and kept only if it changed, because a branch for each would be unpredictable.
        FieldChange* next = fields.end_with_room_for(max_fields);
        each_field(after, [&](unsigned tag, std::int64_t value) {
            const bool changed = value != old_values[tag];
            *next = {old_values[tag], value};
            next += static_cast<int>(changed);
            tags |= static_cast<std::uint32_t>(changed) << tag;
            set_bits |= value;
        });
        if (tags == 0) return;
        if (set_bits != 0) fields.set_end(next);
        changes.push_back({tick, id, key, Record::record_kind, set_bits != 0 ? tags : 0});
    }

    void clear() {
        changes.clear();
        fields.clear();
    }
};

} // namespace npcsim
