#include "settings/link/builder.hpp"

namespace npcsim {
namespace {

void check_status(const Builder& builder, const Status& status) {
    if (!status.effect) builder.error(status, "effect", "is missing. Say what the status does.");
    if (status.effect == Effect::slow && status.percent > 100)
        builder.error(status, "percent", "is the speed that is left, so for slow it is at most 100");
    if (status.effect == Effect::haste && status.percent < 100)
        builder.error(status, "percent",
                      "is the new speed, so for haste it is at least 100: 150 is half as fast again");
    if ((status.effect == Effect::damage || status.effect == Effect::heal) && status.duration.ms < 1000)
        builder.error(status, "duration_ms", "is under 1000, so it would end before its first second");
}

void check_skill(const Builder& builder, const Skill& skill) {
    if (skill.heal > 0 && !skill.is_support())
        builder.error(skill, "heal", R"(needs target = "ally", or "self" without an area)");
    if (skill.taunt && skill.is_support()) builder.error(skill, "taunt", "needs a skill that strikes enemies");
    if (skill.target == SkillTarget::ally && skill.heal == 0 && skill.status_name.empty() && !skill.summon.npc)
        builder.error(skill, "target", "is ally, but it does nothing for one. Give it heal or status.");
    if (skill.area.life ? skill.area.life.ms < 1000 : skill.area.radius > 0)
        builder.error(skill, "area.life_ms", "must be at least 1000, since an area strikes once a second");
    const Skill::Summon& summon = skill.summon;
    if (!summon.npc && (summon.count > 1 || summon.max || summon.outlives_master))
        builder.error(skill, "summon.npc", "is missing. Say which NPC type it summons.");
}

} // namespace

void link_skills(const Builder& builder) {
    Content& content = builder.content;
    content.basic_attack.key = "the plain blow";
    builder.name_rows(content.statuses);
    builder.name_rows(content.skills);
    for (const Status& status : content.statuses) check_status(builder, status);
    for (Skill& skill : content.skills) {
        if (!skill.status_name.empty())
            skill.status = builder.look_up(content.statuses, "status", skill.status_name, skill, "status");
        check_skill(builder, skill);
    }
}

} // namespace npcsim
