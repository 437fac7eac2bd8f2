#pragma once

#include <cstdint>
#include <string_view>

namespace npcsim {

/// Names one NPC or player throughout the world and through all its lives.
enum class ActorId : std::uint32_t { none = 0xffff'ffff };

constexpr std::uint32_t number_of(ActorId id) { return static_cast<std::uint32_t>(id); }

/// Where a scene keeps an actor. Slots change on a restore, so no rule's result may depend on one.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = 0xffff'ffff;

/// A skill's or item's name as state holds it. Unlike an index, it stays when other rows are added.
enum class Name : std::uint32_t { none = 0 };

std::uint64_t hash_text(std::string_view text);
Name name_of(std::string_view text);

} // namespace npcsim
