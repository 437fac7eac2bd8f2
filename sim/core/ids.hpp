#pragma once

#include <cstdint>
#include <string_view>

namespace npcsim {

/// Identifies one NPC or player across all scenes and all of its lives.
enum class ActorId : std::uint32_t { none = 0xffff'ffff };

constexpr std::uint32_t number_of(ActorId id) { return static_cast<std::uint32_t>(id); }

/// Ids from here up belong to dynamic actors, which are spawned at run time: summons, waves and areas.
inline constexpr std::uint32_t first_dynamic_id = 0x8000'0000;
constexpr bool is_dynamic(ActorId id) { return number_of(id) >= first_dynamic_id; }
constexpr ActorId actor_id(std::int64_t number) { return ActorId{static_cast<std::uint32_t>(number)}; }

/// The index of an actor in its scene. Handles change on a restore, so no rule's result may depend on one.
using ActorHandle = std::uint32_t;
inline constexpr ActorHandle no_actor = 0xffff'ffff;

/// The hashed name of a skill, an item or the like, as state stores it. Unlike a row's index, a name does not change
/// when rows are added.
enum class Name : std::uint32_t { none = 0 };

std::uint64_t hash_text(std::string_view text);
Name name_of(std::string_view text);

} // namespace npcsim
