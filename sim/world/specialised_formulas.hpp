#pragma once

// A fast path for long formulas, such as those of damage. Most of what they read are the keys and stats of two roles
// and the values of a skill, which never change. So a formula that is often worked out for the same three is
// specialised for them. The schedule `poll` does without, so `--paranoid` checks the results.

#include "content/content.hpp"

#include <memory>
#include <vector>

namespace npcsim {

class SpecialisedFormulas {
public:
    /// Neither role may be a copy under modifiers. There need be no target and no skill.
    struct Use {
        const Formula* formula = nullptr;
        const Role* self = nullptr;
        const Role* target = nullptr;
        const Skill* skill = nullptr;
        std::uint32_t attackers = 0; // of the target, which take few different values

        bool operator==(const Use&) const = default;
    };

    bool enabled = true;

    /// Null until the use has come up often enough. The result lives as long as this object.
    const Formula* find(const Content& content, const Use& use) {
        const Entry& entry = entry_for(use);
        return entry.formula != nullptr ? entry.formula.get() : count(content, use);
    }

private:
    struct Entry {
        Use use;
        std::unique_ptr<const Formula> formula{};
        std::uint32_t times = 0;
    };

    Entry& entry_for(const Use& use) {
        const auto bits = [](const void* pointer) { return std::uint64_t{reinterpret_cast<std::uintptr_t>(pointer)}; };
        const std::uint64_t sum =
            bits(use.formula) + 3 * bits(use.self) + 5 * bits(use.target) + bits(use.skill) + use.attackers;
        for (std::size_t place = sum * 0x9e3779b97f4a7c15 >> 40;; ++place) {
            Entry& entry = entries_[place & mask_];
            if (entry.use == use || entry.use.formula == nullptr) return entry;
        }
    }
    const Formula* count(const Content& content, const Use& use);

    std::vector<Entry> entries_ = std::vector<Entry>(1); // a hash table with open addressing, at most half full
    std::size_t mask_ = 0;
    std::size_t used_ = 0;
};

} // namespace npcsim
