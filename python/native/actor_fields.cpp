#include "actor_fields.hpp"

#include "core/error.hpp"
#include "settings/diagnostics.hpp"
#include "settings/numbers.hpp"
#include "world/state_records.hpp"

#include <fmt/format.h>

namespace npcsim::python {
namespace {

/// Whether records of this kind belong to an actor, and not to a scene or an item.
bool belongs_to_actor(RecordKind kind) {
    using enum RecordKind;
    return kind != item && kind != scene && kind != trigger && kind != variable && kind != deaths;
}

} // namespace

ActorFields::ActorFields(StateSchema schema, const std::vector<std::string>& names) : schema_(std::move(schema)) {
    for (const std::string& name : names) fields_.push_back(find(name));
}

std::vector<std::uint32_t> ActorFields::keys_for(const std::string& text) {
    std::vector<std::uint32_t> keys{static_cast<std::uint32_t>(name_of(text))};
    if (const auto number = parse_integer(text)) keys.push_back(static_cast<std::uint32_t>(*number));
    // "burn #2" is the second instance of a status that each source has its own of.
    const std::size_t mark = text.rfind(" #");
    if (const auto instance = mark == std::string::npos ? std::nullopt : parse_integer(text.substr(mark + 2)))
        keys.push_back(static_cast<std::uint32_t>(name_of(text.substr(0, mark))) +
                       static_cast<std::uint32_t>(*instance) - 1);
    return keys;
}

ActorFields::Field ActorFields::find(const std::string& name) const {
    if (name == "max_hp") return {};
    const std::size_t open = name.find('[');
    const std::string key_text = open == std::string::npos ? "" : name.substr(open + 1, name.rfind(']') - open - 1);
    std::vector<std::string> known{"max_hp"};
    for (const RecordSchema& record : schema_.record_kinds) {
        const RecordKind kind = from_word<RecordKind>(record.name).value();
        if (!belongs_to_actor(kind)) continue;
        for (const FieldInfo& info : record.fields) {
            for (const std::uint32_t key : record.key ? keys_for(key_text) : std::vector{0U}) {
                if (schema_.field_name(index_of(kind), key, info) == name) return {kind, key, info};
            }
            if (!record.key) known.push_back(info.name);
            if (!name.starts_with(record.name + '[')) continue;
            if (record.key != FieldKind::name) {
                known.push_back(fmt::format("{}[{}].{}", record.name, parse_integer(key_text).value_or(1), info.name));
                continue;
            }
            for (const auto& [key, text] : schema_.names)
                known.push_back(schema_.field_name(index_of(kind), static_cast<std::uint32_t>(key), info));
        }
    }
    throw InputError(fmt::format("unknown field '{}'. {}", name, suggestion(name, known)));
}

// `each_state_record` would walk the whole scene at every sample, which is far too slow for one boss among thousands.
std::int64_t ActorFields::stored_number(const Field& field, const Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (!field.record_kind) return actor.stats().hp;
    std::int64_t stored = 0;
    const auto look_in = [&]<class Record>(const Record& record) {
        if (Record::record_kind == field.record_kind) stored = values_of(record)[field.info.tag];
    };
    const auto look_in_list = [&]<class Entry>(const KeyedList<Entry>& list) {
        if (Entry::record_kind != field.record_kind) return;
        for (const Entry& entry : list) {
            if (static_cast<std::uint32_t>(entry.key) == field.key) look_in(entry);
        }
    };
    look_in(actor);
    if (field.record_kind == RecordKind::actor) return stored;
    look_in(scene.cold_state(handle));
    CombatListState::each_list([&](auto list) { look_in_list(scene.combat_lists(handle).*list); });
    if (actor.optional_state != 0) {
        OptionalState::each_record([&](auto record) { look_in(scene.optional_state(handle).*record); });
        OptionalState::each_list([&](auto list) { look_in_list(scene.optional_state(handle).*list); });
    }
    each_scene_table(scene.scene_tables(), [&]<class Entries>(const Entries& entries) {
        const auto found = entries.find({static_cast<typename Entries::key_type::first_type>(field.key), actor.id});
        if (found != entries.end()) look_in(found->second);
    });
    return stored;
}

Value ActorFields::read(std::size_t field, const Scene& scene, ActorHandle handle) const {
    return schema_.show(fields_[field].info, stored_number(fields_[field], scene, handle));
}

} // namespace npcsim::python
