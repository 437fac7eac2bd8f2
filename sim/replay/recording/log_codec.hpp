#pragma once

// Encodes changes and events as columns. A snapshot is stored as the changes that build its state from an empty world.

#include "replay/recording/columns.hpp"
#include "replay/state/state_schema.hpp"
#include "world/event.hpp"
#include "world/journal.hpp"

#include <functional>

namespace npcsim {

/// A change to one state record, as it was read. Its record kind or its tags may be ones that this build does not know.
struct StoredChange {
    Tick tick;
    ActorId id = ActorId::none;
    std::uint32_t key = 0;
    std::uint8_t record_kind = 0;
    std::uint32_t tags = 0;
    FieldValues values{}; // for a plain number the amount added, and otherwise the new value

    void apply_to(FieldValues& state_record, const StateSchema& schema) const;
};

struct StoredEvent {
    Tick tick;
    std::uint8_t kind = 0;
    ActorId id = ActorId::none;
    FieldValues values{};
};

// Each call writes or reads the records of one scene.
void write_changes(ColumnWriter& columns, const ChangeLog& log, const StateSchema& schema);
void read_changes(ColumnReader& columns, const StateSchema& schema,
                  const std::function<void(const StoredChange&)>& take);
void write_events(ColumnWriter& columns, std::span<const Event> events);
void read_events(ColumnReader& columns, const std::function<void(const StoredEvent&)>& take);

} // namespace npcsim
