#pragma once

#include "engine/world.hpp"
#include "replay/recording/log_codec.hpp"

#include <set>
#include <unordered_map>

namespace npcsim {

struct FieldDifference {
    std::string scene;
    ActorId id = ActorId::none; // none: the scene's own state
    std::string field;
    Value a; // null where that side does not have the actor, entry or item
    Value b;
};

/// A state as people read it. Each of an actor's fields has the name that a diff gives it.
struct StateView {
    Value::List actors;
    Value::List items;
    Value::List scenes; // each scene's own fields
};

/// A world's state as plain state records. The table needs no rules, so it can hold what another version recorded.
class StateTable {
public:
    explicit StateTable(StateSchema schema) : schema_(std::move(schema)) {}
    static StateTable of(const World& world);

    void apply(std::size_t scene, const StoredChange& change);

    [[nodiscard]] std::set<ActorId> actors() const;
    /// The state sorted by scene and id. An empty `scene` selects every scene, and `only` selects one actor.
    [[nodiscard]] StateView view(std::string_view scene, std::optional<ActorId> only) const;

    /// The fields that differ, sorted by scene, actor, record kind and field.
    friend std::vector<FieldDifference> differences(const StateTable& a, const StateTable& b);

private:
    struct Address {
        std::uint32_t scene = 0;
        ActorId id = ActorId::none;
        std::uint32_t record_kind = 0;
        std::uint32_t key = 0;
        bool operator==(const Address&) const = default;
    };
    struct AddressHash {
        std::size_t operator()(const Address& address) const;
    };

    StateSchema schema_;
    std::unordered_map<Address, FieldValues, AddressHash> records_;
};

} // namespace npcsim
