#pragma once

#include "core/recycling_set.hpp"
#include "world/actor.hpp"

#include <set>

namespace npcsim {

/// Some of the members of a scene's parties. It spares each bot a walk through all the members of its party.
class PartyIndex {
public:
    struct Member {
        ActorId party = ActorId::none; // the id of the party's first member
        std::uint8_t rank = 0;         // 0 for a tank, and 1 for all others
        ActorId id = ActorId::none;
        ActorHandle handle = no_actor;

        auto operator<=>(const Member&) const = default;
    };

    /// Adds a player who is in a party to the index, or removes the player.
    void set(const Actor& player, ActorHandle handle, bool is_listed) {
        const std::uint8_t rank = player.role->players->behavior == Behavior::tank ? 0 : 1;
        const Member member{player.role->party->members.front(), rank, player.id, handle};
        if (is_listed) members_.insert(member);
        else members_.erase(member);
    }

    /// The listed members of a party, in the order of `Party::members`.
    [[nodiscard]] SetRange<Member> of(const Party& party) const {
        const ActorId first = party.members.front();
        return {members_->lower_bound({first, 0, ActorId{}}), members_->upper_bound({first, 1, ActorId::none})};
    }

    void clear() { members_.clear(); }

private:
    RecyclingSet<Member> members_;
};

} // namespace npcsim
