#pragma once

#include "settings/diagnostics.hpp"

#include <map>
#include <string>

namespace npcsim {

/// Which of the user's changes have an effect. One change may reach many rows, through `*`, a tag or a base, and many
/// variants of a study. It has an effect if a rule reads it in any one of them.
class ChangeEffects {
public:
    /// `key` names the changed key within its row. `warning` is empty if a rule reads the change here.
    void add(const Origin& origin, const std::string& key, std::string warning) {
        const auto [change, is_new] = changes_.try_emplace({origin.describe(), key});
        if (is_new || !change->second.warning.empty()) change->second = {origin, std::move(warning)};
    }

    void warn(Diagnostics& diagnostics) const {
        for (const auto& [where, change] : changes_) {
            if (!change.warning.empty()) diagnostics.warn("changes have no effect", change.origin, change.warning);
        }
    }

private:
    struct Change {
        Origin origin;
        std::string warning;
    };

    std::map<std::pair<std::string, std::string>, Change> changes_;
};

} // namespace npcsim
