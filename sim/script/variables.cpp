#include "script/variables.hpp"

#include "core/dice.hpp"

namespace npcsim {

std::optional<VariablePlace> place_of_variable(const Content& content, std::string_view name,
                                               const StoredCheck& stored_check) {
    constexpr int keys_for_each_name = 4;
    const std::uint64_t hash = hash_text(name);
    const auto check = static_cast<std::int64_t>(mix(hash) >> 11 | 1);
    std::optional<VariablePlace> free_place;
    // Every key is tried, because a variable that is set to 0 frees its key.
    for (int attempt = 0; attempt < keys_for_each_name; ++attempt) {
        const Name key = attempt == 0 ? name_of(name) : Name{static_cast<std::uint32_t>(mix(hash + attempt)) | 1};
        const auto owner = content.names.find(key);
        const bool is_owned = owner != content.names.end();
        const bool may_use = !is_owned || owner->second == name;
        const VariablePlace place{key, is_owned && may_use ? 0 : check};
        const std::optional<std::int64_t> stored = stored_check(key);
        // A variable without a check belongs to the key's owner, or comes from a world saved under rules revision 1.
        if (stored == check || (stored == 0 && attempt == 0 && may_use)) return place;
        if (!stored && may_use && !free_place) free_place = place;
    }
    return free_place;
}

} // namespace npcsim
