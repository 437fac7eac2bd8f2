#include "replay/recording/log_codec.hpp"

#include "core/error.hpp"

#include <algorithm>
#include <bit>

namespace npcsim {
namespace {

/// The column numbers for changes, or for events. Records are stored in runs that share a tick and a kind (a record
/// kind, or a kind of event). A run of length 0 ends one scene's records.
struct Layout {
    static constexpr std::size_t per_kind = 3 + max_fields;
    ColumnId base;

    [[nodiscard]] constexpr ColumnId run_length() const { return at(0); }
    [[nodiscard]] constexpr ColumnId run_tick() const { return at(1); }
    [[nodiscard]] constexpr ColumnId run_kind() const { return at(2); }
    [[nodiscard]] constexpr ColumnId id(std::size_t kind) const { return at(3 + kind * per_kind); }
    [[nodiscard]] constexpr ColumnId key(std::size_t kind) const { return at(4 + kind * per_kind); }
    [[nodiscard]] constexpr ColumnId tags(std::size_t kind) const { return at(5 + kind * per_kind); }
    [[nodiscard]] constexpr ColumnId field(std::size_t kind, unsigned tag) const {
        return at(6 + kind * per_kind + tag);
    }
    [[nodiscard]] constexpr ColumnId at(std::size_t index) const { return static_cast<ColumnId>(2 * index + base); }
};

constexpr Layout change_layout{0};
constexpr Layout event_layout{1};

void each_tag(std::uint32_t tags, auto&& visit) {
    for (; tags != 0; tags &= tags - 1) visit(static_cast<unsigned>(std::countr_zero(tags)));
}

/// The numbers in a damaged file may be anything, and a signed sum must not overflow.
std::int64_t wrapping_sum(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}

/// Writes the runs. Each record's id is stored as its difference from the previous id of the same kind.
template <class Record>
void write_runs(ColumnWriter& columns, Layout layout, std::span<const Record> records, auto&& kind_of,
                auto&& write_rest) {
    Tick tick;
    std::array<std::int64_t, max_kinds> last_id{};
    for (auto first = records.begin(); first != records.end();) {
        const std::size_t kind = kind_of(*first);
        const auto end = std::find_if(first, records.end(), [&](const Record& next) {
            return next.tick != first->tick || kind_of(next) != kind;
        });
        columns.put(layout.run_length(), static_cast<std::uint64_t>(end - first));
        columns.put(layout.run_tick(), (first->tick - tick).n);
        columns.put(layout.run_kind(), kind);
        for (tick = first->tick; first != end; ++first) {
            columns.put_signed(layout.id(kind), number_of(first->id) - last_id[kind]);
            last_id[kind] = number_of(first->id);
            write_rest(*first, kind);
        }
    }
    columns.put(layout.run_length(), 0);
}

/// Calls `read_rest(tick, kind, id)` for each record.
void read_runs(ColumnReader& columns, Layout layout, std::size_t kinds, auto&& read_rest) {
    Tick tick;
    std::array<std::int64_t, max_kinds> last_id{};
    while (std::uint64_t length = columns.get(layout.run_length())) {
        tick = tick + Ticks{capped_ticks(columns.get(layout.run_tick()))};
        const std::uint64_t kind = columns.get(layout.run_kind());
        if (kind >= kinds) throw InputError("a record is of no known kind");
        for (; length > 0; --length) {
            last_id[kind] = wrapping_sum(last_id[kind], columns.get_signed(layout.id(kind)));
            read_rest(tick, static_cast<std::uint8_t>(kind), ActorId{static_cast<std::uint32_t>(last_id[kind])});
        }
    }
}

// A deadline is near the tick that sets it, so it is stored as the distance from that tick. 0 still means "not set", so
// distances of 0 and more are shifted up by one.
std::int64_t pack_tick(std::int64_t value, Tick now) {
    return value == 0 ? 0 : value - now.n + (value >= now.n ? 1 : 0);
}
std::int64_t unpack_tick(std::int64_t packed, Tick now) {
    return packed == 0 ? 0 : wrapping_sum(packed - (packed > 0 ? 1 : 0), now.n);
}

} // namespace

void StoredChange::apply_to(FieldValues& state_record, const StateSchema& schema) const {
    if (tags == 0) state_record = {};
    each_tag(tags, [&](unsigned tag) {
        state_record[tag] = schema.record_kinds[record_kind].kinds[tag] == FieldKind::number
                                ? wrapping_sum(state_record[tag], values[tag])
                                : values[tag];
    });
}

void write_changes(ColumnWriter& columns, const ChangeLog& log, const StateSchema& schema) {
    const FieldChange* next_field = log.fields.begin();
    const auto kind_of = [](const Change& change) { return index_of(change.record_kind); };
    write_runs(columns, change_layout, std::span(log.changes), kind_of,
               [&](const Change& change, std::size_t record_kind) {
                   const RecordSchema& record = schema.record_kinds[record_kind];
                   if (record.key) columns.put(change_layout.key(record_kind), change.key);
                   columns.put(change_layout.tags(record_kind), change.tags);
                   each_tag(change.tags, [&](unsigned tag) {
                       const auto [before, after] = *next_field++;
                       std::int64_t stored = after;
                       if (record.kinds[tag] == FieldKind::number) stored = after - before;
                       if (record.kinds[tag] == FieldKind::tick) stored = pack_tick(after, change.tick);
                       columns.put_signed(change_layout.field(record_kind, tag), stored);
                   });
               });
}

void read_changes(ColumnReader& columns, const StateSchema& schema,
                  const std::function<void(const StoredChange&)>& take) {
    StoredChange change;
    read_runs(columns, change_layout, schema.record_kinds.size(), [&](Tick tick, std::uint8_t record_kind, ActorId id) {
        const RecordSchema& record = schema.record_kinds[record_kind];
        change.tick = tick;
        change.id = id;
        change.record_kind = record_kind;
        change.key = record.key ? static_cast<std::uint32_t>(columns.get(change_layout.key(record_kind))) : 0;
        change.tags = static_cast<std::uint32_t>(columns.get(change_layout.tags(record_kind)));
        each_tag(change.tags, [&](unsigned tag) {
            const std::int64_t stored = columns.get_signed(change_layout.field(record_kind, tag));
            change.values[tag] = record.kinds[tag] == FieldKind::tick ? unpack_tick(stored, tick) : stored;
        });
        take(change);
    });
}

void write_events(ColumnWriter& columns, std::span<const Event> events) {
    const auto kind_of = [](const Event& event) { return index_of(event.kind); };
    write_runs(columns, event_layout, events, kind_of, [&](const Event& event, std::size_t kind) {
        std::uint32_t tags = 0;
        each_field(event, [&](unsigned tag, std::int64_t value) {
            if (value == 0) return;
            tags |= std::uint32_t{1} << tag;
            columns.put_signed(event_layout.field(kind, tag), value);
        });
        columns.put(event_layout.tags(kind), tags);
    });
}

void read_events(ColumnReader& columns, const std::function<void(const StoredEvent&)>& take) {
    read_runs(columns, event_layout, max_kinds, [&](Tick tick, std::uint8_t kind, ActorId id) {
        StoredEvent event{tick, kind, id, {}};
        each_tag(static_cast<std::uint32_t>(columns.get(event_layout.tags(kind))),
                 [&](unsigned tag) { event.values[tag] = columns.get_signed(event_layout.field(kind, tag)); });
        take(event);
    });
}

} // namespace npcsim
