#include "replay/state/state_table.hpp"

#include "settings/schema/settings.hpp"

#include <algorithm>
#include <tuple>

namespace npcsim {
namespace {

/// One state record as each of the two sides has it. A side that lacks the record has null.
struct RecordPair {
    std::string_view scene;
    ActorId id;
    std::uint32_t record_kind;
    std::uint32_t key;
    std::array<const FieldValues*, 2> values;
};

void list_fields(const RecordPair& pair, const std::array<const StateSchema*, 2>& schemas,
                 std::vector<FieldDifference>& found) {
    const auto field_in = [&](std::size_t side, unsigned tag) {
        return pair.record_kind < schemas[side]->record_kinds.size()
                   ? schemas[side]->record_kinds[pair.record_kind].field(tag)
                   : nullptr;
    };
    for (unsigned tag = 0; tag < max_fields; ++tag) {
        const auto number = [&](std::size_t side) {
            return pair.values[side] != nullptr ? (*pair.values[side])[tag] : 0;
        };
        // A field that one side's version lacks has its default there, and takes its name from the other side.
        const std::size_t naming_side = pair.values[0] != nullptr && field_in(0, tag) != nullptr ? 0 : 1;
        const FieldInfo* field = field_in(naming_side, tag);
        if (number(0) == number(1) || field == nullptr) continue;
        const auto shown = [&](std::size_t side) {
            if (pair.values[side] == nullptr) return Value();
            return schemas[side]->show(field_in(side, tag) != nullptr ? *field_in(side, tag) : *field, number(side));
        };
        found.push_back({std::string(pair.scene), pair.id,
                         schemas[naming_side]->field_name(pair.record_kind, pair.key, *field), shown(0), shown(1)});
    }
}

/// The entry of `view` that takes a record's fields, given that records come sorted. Returns null for a record of an
/// actor that is not in the scene.
Value* view_entry_for(StateView& view, const Value& scene, ActorId id, std::uint32_t record_kind) {
    if (record_kind == index_of(RecordKind::item))
        return &view.items.emplace_back(Value::Object{{"scene", scene}, {"dropper", number_of(id)}});
    if (id == ActorId::none) {
        if (view.scenes.empty() || !(view.scenes.back()["scene"] == scene))
            view.scenes.emplace_back(Value::Object{{"scene", scene}});
        return &view.scenes.back();
    }
    if (record_kind == index_of(RecordKind::actor))
        return &view.actors.emplace_back(Value::Object{{"scene", scene}, {"id", number_of(id)}});
    const bool is_here = !view.actors.empty() && view.actors.back()["id"] == Value(number_of(id));
    return is_here ? &view.actors.back() : nullptr;
}

} // namespace

std::size_t StateTable::AddressHash::operator()(const Address& address) const {
    return mix((std::uint64_t{number_of(address.id)} << 32 | address.key) +
               mix(std::uint64_t{address.scene} << 8 | address.record_kind));
}

StateTable StateTable::of(const World& world) {
    StateTable table(StateSchema::of(world.content()));
    for (std::uint32_t scene = 0; scene < world.scene_count(); ++scene) {
        each_state_record(world.scene(scene), [&]<class Record>(ActorId id, std::uint32_t key, const Record& record) {
            const FieldValues values = values_of(record);
            if (values != FieldValues{})
                table.records_[{scene, id, static_cast<std::uint32_t>(Record::record_kind), key}] = values;
        });
    }
    return table;
}

void StateTable::apply(std::size_t scene, const StoredChange& change) {
    const Address address{static_cast<std::uint32_t>(scene), change.id, change.record_kind, change.key};
    if (change.tags == 0) records_.erase(address);
    else change.apply_to(records_[address], schema_);
}

std::set<ActorId> StateTable::actors() const {
    std::set<ActorId> ids;
    for (const auto& [address, values] : records_) {
        if (address.record_kind == index_of(RecordKind::actor)) ids.insert(address.id);
    }
    return ids;
}

StateView StateTable::view(std::string_view scene, std::optional<ActorId> only) const {
    std::map<std::tuple<std::uint32_t, ActorId, std::uint32_t, std::uint32_t>, const FieldValues*> sorted;
    for (const auto& [address, values] : records_) {
        if ((scene.empty() || schema_.scenes[address.scene] == scene) && only.value_or(address.id) == address.id)
            sorted[{address.scene, address.id, address.record_kind, address.key}] = &values;
    }
    StateView view;
    bool is_npc = false;
    for (const auto& [address, values] : sorted) {
        const auto [scene_index, id, record_kind, key] = address;
        if (record_kind == index_of(RecordKind::actor)) is_npc = is_npc_state(static_cast<State>((*values)[0]));
        Value* entry = view_entry_for(view, schema_.scenes[scene_index], id, record_kind);
        if (entry == nullptr) continue;
        const bool is_item = record_kind == index_of(RecordKind::item);
        for (const FieldInfo& field : schema_.record_kinds[record_kind].fields) {
            const bool is_players_type =
                record_kind == index_of(RecordKind::cold_state) && field.name == "npc" && !is_npc;
            entry->add(is_item ? field.name : schema_.field_name(record_kind, key, field),
                       is_players_type ? Value() : schema_.show(field, (*values)[field.tag]));
        }
    }
    return view;
}

std::vector<FieldDifference> differences(const StateTable& a, const StateTable& b) {
    std::vector<RecordPair> pairs;
    // Scenes are matched by name, since one side may have more of them.
    const auto collect = [&](const StateTable& own, const StateTable& other, bool own_is_a) {
        std::vector<std::uint32_t> other_scene;
        other_scene.reserve(own.schema_.scenes.size());
        std::map<std::string_view, std::uint32_t> indices;
        for (std::uint32_t i = 0; i < other.schema_.scenes.size(); ++i) indices.emplace(other.schema_.scenes[i], i);
        const auto no_scene = static_cast<std::uint32_t>(other.schema_.scenes.size());
        for (const std::string& name : own.schema_.scenes)
            other_scene.push_back(indices.contains(name) ? indices.at(name) : no_scene);
        for (const auto& [address, values] : own.records_) {
            const auto match =
                other.records_.find({other_scene[address.scene], address.id, address.record_kind, address.key});
            const FieldValues* other_values = match != other.records_.end() ? &match->second : nullptr;
            if (other_values != nullptr && (!own_is_a || *other_values == values)) continue;
            pairs.push_back({own.schema_.scenes[address.scene],
                             address.id,
                             address.record_kind,
                             address.key,
                             {own_is_a ? &values : other_values, own_is_a ? other_values : &values}});
        }
    };
    collect(a, b, true);
    collect(b, a, false);
    std::sort(pairs.begin(), pairs.end(), [](const RecordPair& x, const RecordPair& y) {
        return x.scene != y.scene ? RowOrder{}(x.scene, y.scene)
                                  : std::tie(x.id, x.record_kind, x.key) < std::tie(y.id, y.record_kind, y.key);
    });
    std::vector<FieldDifference> found;
    for (const RecordPair& pair : pairs) list_fields(pair, {&a.schema_, &b.schema_}, found);
    return found;
}

} // namespace npcsim
