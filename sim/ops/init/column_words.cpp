#include "ops/init/column_words.hpp"

#include "formats/tables/sheet.hpp"
#include "settings/numbers.hpp"

#include <array>

namespace npcsim::ops {
namespace {

/// The words are normalised headers with a space round each, the most telling first.
struct ColumnWords {
    std::string_view kind;
    std::string_view key;
    std::string_view words;
};

constexpr auto column_words = std::to_array<ColumnWords>({
    {"npcs", "id",
     " id entry key configid templateid typeid cid sn no idx index code 编号 編號 序号 主键 唯一id 索引 标识 "},
    {"npcs", "name", " name displayname nameenglish iname kname title aegisname 名字 名称 名稱 名 姓名 "},
    {"npcs", "level", " level lv lvl minlevel 等级 等級 级别 "},
    {"npcs", "hp",
     " hp maxhp hpmax health maxhealth healthmax hitpoints maxhitpoints life maxlife mhp blood 生命 生命值 最大生命 "
     "最大生命值 生命上限 血量 最大血量 血量上限 气血 氣血 气血上限 血 体力值 "},
    {"npcs", "regen", " regen hpregen healthregen hpreturn hprecover hprecovery 生命回复 生命恢复 回血 "},
    {"npcs", "attack_min",
     " attackmin minattack atkmin minatk mindamage damagemin mindmg dmgmin atk1 attack1 最小攻击 最小攻击力 攻击下限 "
     "最低攻击 最小伤害 最小物攻 最小攻擊 "},
    {"npcs", "attack_max",
     " attackmax maxattack atkmax maxatk maxdamage damagemax maxdmg dmgmax atk2 attack2 dcmax 最大攻击 最大攻击力 "
     "攻击上限 "
     "最高攻击 最大伤害 最大物攻 最大攻擊 "},
    {"npcs", "attack",
     " attack atk att attackpower attackdamage attackvalue atkvalue damage dmg physicalattack phyatk patk physatk dc "
     "攻击 攻击力 攻擊 攻擊力 物攻 物理攻击 物理攻击力 伤害 傷害 "},
    {"npcs", "defense",
     " defense defence def armor armour physicaldefense phydef pdef physdef defvalue ac 防御 防御力 防禦 防禦力 物防 "
     "物理防御 "
     "物理防御力 护甲 "},
    {"npcs", "accuracy", " accuracy hit acc 命中 命中值 "},
    {"npcs", "avoid", " avoid dodge evasion evade eva 闪避 闪避值 閃避 回避 躲闪 "},
    {"npcs", "attack_range",
     " attackrange atkrange attackdistance attackdist range range1 攻击距离 攻击范围 攻擊距離 射程 "},
    {"npcs", "alert_radius",
     " alertradius alertrange aggrorange aggroradius sight sightrange viewrange visionrange vision detectrange "
     "detectionrange guardrange searchrange alerad 警戒 警戒范围 警戒半径 警戒距离 视野 视野范围 視野 索敌范围 "
     "仇恨范围 "},
    {"npcs", "pursue_radius",
     " pursueradius pursuerange chaserange chaseradius chasedistance leash leashrange leashradius followrange purrad "
     "range3 追击范围 追击距离 追击半径 脱战距离 "},
    {"npcs", "wander_radius",
     " wanderradius wanderrange wanderdistance patrolrange patrolradius roamradius wanrad 巡逻范围 巡逻半径 游荡范围 "
     "活动范围 "},
    {"npcs", "attack_ms",
     " attackms attackinterval atkinterval attackdelay adelay attackcd atkcd attackcooldown attacktime attacksp "
     "攻击间隔 攻擊間隔 攻击冷却 普攻间隔 "},
    {"npcs", "attack_speed", " attackspeed atkspeed attackspd atkspd aspd 攻击速度 攻擊速度 攻速 "},
    {"npcs", "base_speed",
     " movespeed movementspeed speed walkspeed runspeed movespd spd 移动速度 移動速度 移速 速度 "},
    {"npcs", "exp",
     " exp xp experience expreward rewardexp killexp dropexp 经验 经验值 經驗 經驗值 经验奖励 击杀经验 "},
    {"npcs", "drops",
     " drops drop dropid dropgroup dropgroupid droptable loot lootid loottable 掉落 掉落id 掉落组 掉落组id "},
    {"npcs", "skills", " skills skill skillid skillids skilllist 技能 技能id 技能列表 "},

    {"spawns", "id", " id spawnid guid pointid key no index 编号 序号 刷新点id 刷怪点id 刷怪id "},
    {"spawns", "npc",
     " npc npcid monsterid mobid creatureid enemyid monster mob creature enemy entry npctype 怪物id 怪物编号 怪物 "
     "npc编号 "},
    {"spawns", "scene", " scene sceneid map mapid mapname zone 场景 场景id 地图 地图id 地图编号 "},
    {"spawns", "x", " x posx positionx coordx spawnx 坐标x x坐标 位置x "},
    {"spawns", "y", " y posy positiony coordy spawny 坐标y y坐标 位置y "},
    {"spawns", "z", " z posz positionz coordz spawnz 坐标z z坐标 位置z "},
    {"spawns", "at", " at pos position coord 坐标 位置 "},
    {"spawns", "count", " count num amount number quantity maxcount 数量 刷新数量 个数 "},
    {"spawns", "spread", " spread radius range spawnradius spawnrange 半径 范围 刷新范围 刷新半径 "},
    {"spawns", "respawn_ms",
     " respawnms respawn respawntime respawndelay spawntime spawntimesecs refreshtime refresh interval 刷新时间 "
     "刷新间隔 "
     "复活时间 重生时间 "},

    {"drops", "group", " group groupid dropid dropgroup dropgroupid lootid entry 掉落组 掉落组id 掉落id 组id id 编号 "},
    {"drops", "item", " item itemid itemname 物品 物品id 道具 道具id 物品名称 "},
    {"drops", "chance_per_10000",
     " chanceper10000 chance rate probability prob droprate dropchance 概率 几率 掉率 掉落概率 "},
    {"drops", "count", " count num amount quantity 数量 个数 "},

    {"skills", "id", " id skillid spellid key 编号 技能id 技能编号 "},
    {"skills", "name", " name skill skillname 名字 名称 技能名 技能名称 "},
    {"skills", "range", " range castrange distance castdistance 距离 施法距离 释放距离 射程 "},
    {"skills", "radius", " radius aoeradius 半径 作用半径 伤害半径 "},
    {"skills", "cooldown_ms", " cooldownms cooldown cd cdtime cooltime 冷却 冷却时间 冷卻時間 "},
    {"skills", "warmup_ms", " warmupms warmup casttime castingtime 吟唱时间 施法时间 前摇 "},
    {"skills", "power_percent",
     " powerpercent damagepercent damagerate damageratio multiplier 伤害倍率 伤害系数 倍率 伤害百分比 "},
});

std::optional<ColumnReading> reading_of_word(std::string_view kind, const std::string& word) {
    if (word.empty()) return std::nullopt;
    for (const ColumnWords& entry : column_words) {
        const std::size_t place = entry.kind == kind ? entry.words.find(' ' + word + ' ') : std::string_view::npos;
        if (place != std::string_view::npos) return ColumnReading{std::string(entry.key), place};
    }
    return std::nullopt;
}

/// Splits a label where it goes on with a unit, a remark or a translation.
std::vector<std::string> parts_of_label(std::string label) {
    for (const std::string_view mark : {"（", "）", "：", "，", "【", "】"}) {
        for (std::size_t at = label.find(mark); at != std::string::npos; at = label.find(mark, at))
            label.replace(at, mark.size(), "|");
    }
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= label.size();) {
        const std::size_t end = std::min(label.find_first_of("|()[]:,\n#*/", start), label.size());
        if (end > start) parts.push_back(normalised_header(std::string_view(label).substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

} // namespace

std::optional<ColumnReading> reading_of_label(std::string_view kind, std::string_view label) {
    constexpr std::size_t longest_label = 200;
    constexpr std::size_t after_every_plain_word = 1000;
    const std::vector<std::string> parts = parts_of_label(std::string(label.substr(0, longest_label)));
    // A rate is not the figure itself: "Dodge (%)" is no `avoid`.
    if (kind == "npcs" && label.find('%') != std::string_view::npos) return std::nullopt;
    for (const std::string& part : parts) {
        if (std::optional<ColumnReading> reading = reading_of_word(kind, part)) return reading;
    }
    for (const std::string& part : parts) {
        for (const std::string_view prefix : {"base", "init", "monster", "mob", "npc", "enemy", "creature", "unit",
                                              "基础", "基礎", "初始", "怪物", "敌人"}) {
            std::optional<ColumnReading> reading =
                part.starts_with(prefix) ? reading_of_word(kind, part.substr(prefix.size())) : std::nullopt;
            if (reading) return ColumnReading{reading->key, reading->rank + after_every_plain_word};
        }
        for (const std::string_view unit : {"ms", "sec", "secs", "seconds", "s", "毫秒", "秒"}) {
            std::optional<ColumnReading> reading =
                part.ends_with(unit) ? reading_of_word(kind, part.substr(0, part.size() - unit.size())) : std::nullopt;
            if (reading && reading->key.ends_with("_ms")) return reading;
        }
    }
    return std::nullopt;
}

std::string_view kind_in_name(std::string_view name) {
    constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"spawns", "spawn refresh 刷怪 刷新 布怪"},
        {"drops", "drop loot 掉落"},
        {"skills", "skill spell abilit 技能"},
        {"npcs", "monster npc mob enem creature boss 怪 敌"},
        {"other", "item equip weapon armor buff hero player level 物品 道具 装备 武器 英雄 玩家 角色 等级"},
    });
    const std::string lowered = lower_case(name);
    for (auto [kind, words] : kinds) {
        while (!words.empty()) {
            const std::string_view word = words.substr(0, words.find(' '));
            if (lowered.find(word) != std::string::npos) return kind;
            words.remove_prefix(std::min(word.size() + 1, words.size()));
        }
    }
    return "";
}

int time_unit_in(std::string_view label) {
    for (const std::string& part : parts_of_label(std::string(label))) {
        if (part.ends_with("ms") || part.find("毫秒") != std::string::npos) return 1;
        if (part == "s" || part.ends_with("sec") || part.ends_with("secs") || part.ends_with("seconds") ||
            part.find("秒") != std::string::npos)
            return 1000;
    }
    return 0;
}

} // namespace npcsim::ops
