#pragma once

// Reads chosen fields of actors, by the names that `inspect` and `diff` give them.

#include "replay/state/state_schema.hpp"
#include "world/scene.hpp"

namespace npcsim::python {

class ActorFields {
public:
    /// A name is such as "hp", "resource[mana].amount" or "max_hp". Throws InputError for one that no actor can have.
    ActorFields(StateSchema schema, const std::vector<std::string>& names);

    /// The value of the field with this index in `names`. The state leaves out a record that is at its defaults, so a
    /// record that is absent gives the default.
    [[nodiscard]] Value read(std::size_t field, const Scene& scene, ActorHandle handle) const;

private:
    struct Field {
        std::optional<RecordKind> record_kind; // unset for `max_hp`, which is not state
        std::uint32_t key = 0;
        FieldInfo info;
    };

    [[nodiscard]] Field find(const std::string& name) const;
    /// The keys that the text between a name's brackets may stand for.
    [[nodiscard]] static std::vector<std::uint32_t> keys_for(const std::string& text);
    [[nodiscard]] static std::int64_t stored_number(const Field& field, const Scene& scene, ActorHandle handle);

    StateSchema schema_;
    std::vector<Field> fields_;
};

} // namespace npcsim::python
