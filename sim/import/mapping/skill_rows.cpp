// Writes the monsters' skill rows as priorities.csv, the skills' ranges as skills.csv, and a skill for each monster's
// summons as summons.toml. The names in the conditions are formulas of the ruleset.

#include "formats/io/toml.hpp"
#include "formats/tables/csv.hpp"
#include "import/mapping/world_files.hpp"
#include "import/templates/templates.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace npcsim::importing {
namespace {

/// The skills that monsters used in the duels of `./dev referee`.
constexpr std::array<std::string_view, 14> checked_skills{"AL_HEAL",
                                                          "MG_FIREBOLT",
                                                          "NPC_COMBOATTACK",
                                                          "NPC_CRITICALSLASH",
                                                          "NPC_DARKNESSATTACK",
                                                          "NPC_FIREATTACK",
                                                          "NPC_GROUNDATTACK",
                                                          "NPC_POISON",
                                                          "NPC_POISONATTACK",
                                                          "NPC_STUNATTACK",
                                                          "NPC_SUMMONSLAVE",
                                                          "NPC_TELEKINESISATTACK",
                                                          "NPC_WATERATTACK",
                                                          "SM_BASH"};

bool is_summons(const std::string& skill) { return skill == "NPC_SUMMONSLAVE" || skill == "NPC_SUMMONMONSTER"; }

/// An entry's `when`, and the formula for the state within that.
std::pair<const char*, const char*> moment_of(const SkillRow& row) {
    if (row.condition == "onspawn") return {"spawn", ""};
    switch (row.state) {
    case RowState::idle: return {"peace", "standing"};
    case RowState::walk: return {"peace", "walking"};
    case RowState::dead: return {"death", ""};
    case RowState::berserk: return {"fight", "berserk"};
    case RowState::angry: return {"fight", "angry"};
    case RowState::rush: return {"fight", "rushing"};
    case RowState::follow: return {"fight", "following"};
    case RowState::any_target: return {"fight", ""};
    default: return {"always", ""};
    }
}

/// The formula for a row's condition, or nothing if there is none.
std::optional<std::string> formula_of_condition(const SkillRow& row) {
    static const std::map<std::string_view, std::string_view> formulas{
        {"always", ""},
        {"onspawn", ""},
        {"myhpltmaxrate", "own_hp <= {0}"},
        {"myhpinrate", "own_hp >= {0} and own_hp <= {1}"},
        {"friendhpltmaxrate", "target_hp <= {0}"},
        {"friendhpinrate", "target_hp >= {0} and target_hp <= {1}"},
        {"attackpcgt", "attackers > {0}"},
        {"attackpcge", "attackers >= {0}"},
        {"slavelt", "summons < {0}"},
        {"slavele", "summons <= {0}"},
        // The server tries these three at each hit or cast, and npcsim on the monster's turns.
        {"closedattacked", "was_hurt and distance <= 3"},
        {"longrangeattacked", "was_hurt and distance > 3"},
        {"casttargeted", "target.casting"}};
    const auto found = formulas.find(row.condition);
    if (found == formulas.end()) return std::nullopt;
    return fmt::format(fmt::runtime(found->second), row.condition_value, row.values[0]);
}

const char* target_of(const SkillRow& row) {
    // A friend is whoever met the condition. Without such a condition, the server takes the caster.
    if (row.condition.starts_with("friend")) return "weakest_other_ally";
    switch (row.target) {
    case RowTarget::target:
    case RowTarget::around_target: return "target";
    case RowTarget::random: return "random_enemy";
    case RowTarget::master: return "master";
    default: return "self";
    }
}

/// A range is a formula only if it depends on the level. The server ignores its sign.
std::string range_cell(std::vector<int> ranges) {
    while (ranges.size() > 1 && ranges.back() == ranges[ranges.size() - 2]) ranges.pop_back();
    if (ranges.size() > 20) ranges.resize(20);
    std::string cell = std::to_string(ranges.empty() ? 0 : std::abs(ranges.back()));
    for (std::size_t level = std::max<std::size_t>(ranges.size(), 1) - 1; level > 0; --level)
        cell = fmt::format("if(skill_level <= {}, {}, {})", level, std::abs(ranges[level - 1]), cell);
    return cell;
}

/// The lists of types that one monster's rows summon.
using TypeSets = std::vector<std::vector<int>>;

std::string summons_skill(const std::string& name, const TypeSets& sets) {
    std::string text =
        fmt::format("\n[skill.{}]\ntarget = \"self\"\nimpact_ms = 0\nvalues = {{ set = 1 }}\neffects = [\n", name);
    for (std::size_t set = 0; set < sets.size(); ++set) {
        const std::vector<int>& types = sets[set];
        for (std::size_t i = 0; i < types.size(); ++i) {
            const std::string count = types.size() == 1
                                          ? "skill_level"
                                          : fmt::format("(skill_level + {}) // {}", types.size() - 1 - i, types.size());
            text += fmt::format(R"(  {{ action = "summon", npc = {}, count = "{}", max = 100{}{} }},)", types[i], count,
                                name.starts_with("NPC_SUMMONMONSTER") ? ", outlives_master = true" : "",
                                sets.size() > 1 ? fmt::format(R"(, if = "skill.values.set == {}")", set + 1) : "");
            text += '\n';
        }
    }
    return text + "]\n";
}

class SkillMapper {
public:
    SkillMapper(const ServerData& data, ImportedWorld& world, Diagnostics& diagnostics)
        : data_(data), world_(world), diagnostics_(diagnostics),
          modelled_(parse_toml(embedded::ruleset_toml(), Origin::of("ruleset.toml"))["skill"]) {}

    void add(const Monster& monster, const SkillRow& row) {
        SkillUse& use = world_.skills[row.skill];
        use.support = support_of(row.skill);
        ++use.rows;
        const std::optional<std::string> condition = formula_of_condition(row);
        if (!condition || row.state == RowState::loot) {
            ++world_.rows_left_out[condition ? "loot" : row.condition];
            return;
        }
        const auto [skill, set] = skill_for(monster, row, use.support);
        use.rows_modelled += skills_.at(skill).is_placeholder ? 0 : 1;
        const auto [when, state] = moment_of(row);
        const std::string both =
            std::string(state) + (*state != '\0' && !condition->empty() ? " and " : "") + *condition;
        // The server's die passes at the rate itself too.
        const int per_10000 = std::min(row.rate, 9999) + 1;
        priorities_ +=
            csv_line({std::to_string(monster.id), skill, std::to_string(row.level), set > 1 ? std::to_string(set) : "",
                      when, both, target_of(row), fmt::format("{}.{:02}", per_10000 / 100, per_10000 % 100),
                      std::to_string(row.cast_ms), std::to_string(row.delay_ms), row.cancelable ? "true" : "false"});
    }

    void finish() {
        world_.files["priorities.csv"] = std::move(priorities_);
        std::string& skills = world_.files["skills.csv"] = "name,range,placeholder\n";
        for (const auto& [name, skill] : skills_)
            skills += csv_line({name, skill.range, skill.is_placeholder ? "true" : ""});
        std::string& summons = world_.files["summons.toml"] =
            "# The summons of each monster. A row of priorities.csv summons as many as its level, and their types "
            "take\n"
            "# turns. Where a monster's rows name different types, values.set says which.\n";
        for (const auto& [name, sets] : summons_) summons += summons_skill(name, sets);
    }

private:
    struct SkillLine {
        std::string range;
        bool is_placeholder = false;
    };

    [[nodiscard]] SkillSupport support_of(const std::string& skill) const {
        if (std::ranges::find(checked_skills, skill) != checked_skills.end()) return SkillSupport::checked;
        return is_summons(skill) || !modelled_[skill].is_null() ? SkillSupport::unchecked : SkillSupport::skipped;
    }

    /// Returns the name of the skill that stands for the row's, and for a summons the number of its set of types.
    /// All of a monster's summons are one skill, because a row's delay counts from the last use by any row.
    std::pair<std::string, std::size_t> skill_for(const Monster& monster, const SkillRow& row, SkillSupport support) {
        std::string name = row.skill;
        std::size_t set = 0;
        bool is_placeholder = support == SkillSupport::skipped;
        if (row.skill == "NPC_EMOTION" &&
            (row.values[1] != 0 || row.values[2] != 0 || row.values[3] != 0 || row.values[4] != 0)) {
            name += "_changing_mode";
            is_placeholder = true;
        } else if (is_summons(row.skill)) {
            const std::vector<int> types = summoned_types(row);
            is_placeholder = types.empty();
            if (!is_placeholder) {
                name += fmt::format("_{}", monster.id);
                TypeSets& sets = summons_[name];
                set = static_cast<std::size_t>(std::ranges::find(sets, types) - sets.begin()) + 1;
                if (set > sets.size()) sets.push_back(types);
            }
        }
        skills_.try_emplace(name, SkillLine{range_cell(data_.skill_ranges.at(row.skill)), is_placeholder});
        return {name, set};
    }

    std::vector<int> summoned_types(const SkillRow& row) {
        std::vector<int> types;
        for (const int id : row.values) {
            if (!data_.monsters.contains(id)) break;
            types.push_back(id);
        }
        if (types.size() < row.values.size() && row.values.at(types.size()) != 0) {
            diagnostics_.warn("skill rows summon unknown monsters", row.origin,
                              fmt::format("{} names monster {}, which mob_db lacks, so that one is not summoned.",
                                          row.skill, row.values.at(types.size())));
        }
        return types;
    }

    const ServerData& data_;
    ImportedWorld& world_;
    Diagnostics& diagnostics_;
    Value modelled_; // the ruleset's skills
    std::string priorities_ =
        "npc,skill,values.level,values.set,when,if,target,chance_percent,warmup_ms,cooldown_ms,breaks_on_damage\n";
    std::map<std::string, SkillLine> skills_;
    std::map<std::string, TypeSets> summons_;
};

} // namespace

void map_skill_rows(const ServerData& data, ImportedWorld& world, Diagnostics& diagnostics) {
    SkillMapper mapper(data, world, diagnostics);
    for (const auto& [id, monster] : data.monsters) {
        if (monster.has(mode::no_cast)) continue;
        for (const SkillRow& row : monster.skill_rows) mapper.add(monster, row);
    }
    mapper.finish();
}

} // namespace npcsim::importing
