#include "ai/skills/selector.hpp"

#include "ai/skills/support.hpp"
#include "ai/targets.hpp"
#include "rules/resources/resources.hpp"
#include "rules/skills/cooldowns.hpp"
#include "space/sight.hpp"

namespace npcsim {
namespace {

/// The first resource of which the actor has less than the skill costs, or null.
const Resource* lacking_resource(const FormulaContext& context) {
    for (const auto& [resource, cost] : context.skill->costs) {
        if (amount_of(context.scene, context.self, *resource) < context(cost)) return resource;
    }
    return nullptr;
}

bool is_within_reach(Turn& turn, const Skill& skill, ActorHandle other) {
    return reaches(turn.self, turn.scene.actor(other),
                   turn.trace.setting(skill.key, "range", turn.role.range_of(skill)));
}

/// A skill from `skills` has no conditions of its own, so it must do some good instead.
Choice aim_by_use(Turn& turn, const SkillOption& option, const Request& request) {
    const Skill& skill = *option.skill;
    if (skill.is_support) {
        const bool looks_further = request.reach == Request::Reach::in_sight && skill.target != SkillTarget::self;
        const ActorHandle ally =
            looks_further ? weakest_ally(turn, skill, std::max(turn.stats.alert_radius, turn.role.range_of(skill)))
                          : support_target(turn, skill);
        return {option, ally != no_actor ? Obstacle::none : Obstacle::useless, ally};
    }
    if (skill.needs_attack && turn.stats.attack_max == 0) return {option, Obstacle::no_attack};
    if (request.enemy != no_actor) {
        const Actor& enemy = turn.scene.actor(request.enemy);
        const bool walks = request.reach == Request::Reach::on_foot;
        if (!is_within_reach(turn, skill, request.enemy) && !(walks && can_reach(turn.scene, turn.self, enemy.cell)))
            return {option, Obstacle::out_of_range};
        if (skill.taunts) turn.watch(enemy.id, Aspects::none);
        if (skill.taunts && turn.scene.combat_lists(request.enemy).links.shown_target == turn.self.id)
            return {option, Obstacle::useless};
    }
    return {option, skill.summon == nullptr || can_summon(turn, skill) ? Obstacle::none : Obstacle::useless,
            request.enemy};
}

/// Finds the target of one priority entry.
class EntryAim {
public:
    EntryAim(Turn& turn, const SkillOption& option, const Request& request)
        : turn_(turn), scene_(turn.scene), option_(option), skill_(*option.skill), entry_(*option.entry),
          request_(request) {}

    Choice choose() {
        switch (entry_.aim) {
        case Aim::self: return test(turn_.handle);
        case Aim::master:
            turn_.watch(scene_.master_of(turn_.handle));
            turn_.watch(turn_.self.id);
            return test_in_range(master_handle(scene_, turn_.handle));
        case Aim::weakest_ally:
        case Aim::weakest_other_ally: return among_allies();
        case Aim::random_enemy:
        case Aim::farthest_enemy: return among_enemies();
        case Aim::second_hate: return test_in_range(second_most_hated());
        default: break;
        }
        if (skill_.target == SkillTarget::ally) return among_allies();
        // A skill round the actor itself needs an enemy in range only as a reason to use it.
        const bool is_event = entry_.when == When::spawn || entry_.when == When::death;
        const bool needs_no_enemy =
            skill_.is_support || turn_.role.shells || (is_event && skill_.target == SkillTarget::self);
        return needs_no_enemy ? test(request_.enemy) : test_in_range(request_.enemy);
    }

private:
    [[nodiscard]] Choice test(ActorHandle target) const {
        const bool holds = !entry_.condition || context_of_entry(turn_, skill_, target).holds(entry_.condition);
        return {option_, holds ? Obstacle::none : Obstacle::condition, target};
    }

    /// A tactical NPC also needs a clear line to an enemy.
    [[nodiscard]] bool can_hit(ActorHandle other) const {
        if (!is_within_reach(turn_, skill_, other)) return false;
        const bool needs_line = !skill_.is_support && !turn_.role.is_player() && turn_.ai().fight == Fight::tactical;
        return !needs_line || has_clear_line(scene_.grid, turn_.self.cell, scene_.actor(other).cell);
    }

    [[nodiscard]] Choice test_in_range(ActorHandle target) const {
        if (target == no_actor) return {option_, Obstacle::no_target};
        return can_hit(target) ? test(target) : Choice{option_, Obstacle::out_of_range, target};
    }

    /// Tests the candidates in `scene.receivers` in order, and takes the first for which the `if` holds.
    Choice first_that_holds(auto&& comes_before) const {
        std::vector<ActorHandle>& candidates = scene_.receivers;
        std::sort(candidates.begin(), candidates.end(),
                  [&](ActorHandle a, ActorHandle b) { return comes_before(scene_.actor(a), scene_.actor(b)); });
        Choice choice{option_, Obstacle::no_target};
        for (std::size_t i = 0; i < candidates.size() && !choice; ++i) choice = test(candidates[i]);
        candidates.clear();
        return choice;
    }

    /// Between fights, an entry for fights still holds for an ally that is in one.
    [[nodiscard]] Choice among_allies() const {
        const int range = turn_.role.range_of(skill_) + turn_.stats.size;
        const int radius =
            request_.reach == Request::Reach::in_sight ? std::max(range, turn_.stats.alert_radius) : range;
        const bool needs_fighter = entry_.when == When::fight && request_.moment != When::fight;
        Aspects read = entry_.aim == Aim::target ? Aspects::player_steps | Aspects::statuses : Aspects::player_steps;
        each_ally(scene_, turn_.self, turn_.self.cell, radius, [&](ActorHandle handle, const Actor& ally) {
            read = read | hp_aspect(*ally.role);
            if (needs_fighter && scene_.attackers_of(handle) == 0 &&
                scene_.combat_lists(handle).links.shown_target == ActorId::none)
                return;
            if (entry_.aim == Aim::weakest_other_ally
                    ? handle != turn_.handle
                    : entry_.aim == Aim::weakest_ally || would_help(turn_, skill_, handle))
                scene_.receivers.push_back(handle);
        });
        turn_.watch_around(radius, read);
        return first_that_holds(is_weaker);
    }

    [[nodiscard]] Choice among_enemies() const {
        const int radius = turn_.role.range_of(skill_) + turn_.stats.size + scene_.content.largest_size;
        const int to_corner = turn_.role.has_square_ranges ? radius + radius / 2 : radius;
        turn_.watch_around(to_corner, Aspects::player_steps);
        each_enemy(scene_, turn_.self, turn_.self.cell, to_corner, [&](ActorHandle handle, const Actor&) {
            if (can_hit(handle)) scene_.receivers.push_back(handle);
        });
        const Rolls rolls = context_of_entry(turn_, skill_, no_actor)
                                .dice.rolls(scene_, Purpose::aim)
                                .about(static_cast<std::uint32_t>(entry_.name));
        const auto rank = [&](const Actor& enemy) {
            const std::int64_t place = entry_.aim == Aim::random_enemy
                                           ? rolls.about(number_of(enemy.id)).below(max_amount)
                                           : -squared_distance(turn_.self.cell, enemy.cell);
            return std::pair(place, enemy.id);
        };
        return first_that_holds([&](const Actor& a, const Actor& b) { return rank(a) < rank(b); });
    }

    /// A tie goes to the enemy that entered the list first.
    [[nodiscard]] ActorHandle second_most_hated() const {
        std::array<const HateEntry*, 2> top{};
        const auto outranks = [](const HateEntry& a, const HateEntry* b) {
            return b == nullptr || std::pair(a.hate, b->order) > std::pair(b->hate, a.order);
        };
        for (const HateEntry& entry : turn_.combat_lists().hate) {
            if (!scene_.actor(entry.handle).can_fight()) continue;
            if (outranks(entry, top[0])) top = {&entry, top[0]};
            else if (outranks(entry, top[1])) top[1] = &entry;
        }
        return top[1] != nullptr ? top[1]->handle : no_actor;
    }

    Turn& turn_;
    Scene& scene_;
    const SkillOption& option_;
    const Skill& skill_;
    const PriorityEntry& entry_;
    const Request& request_;
};

bool fits_moment(const Turn& turn, const SkillOption& option, When moment) {
    const When when = option.entry->when;
    if (when == moment || (when == When::always && moment < When::spawn)) return true;
    return when == When::fight && moment == When::peace && turn.role.is_player() &&
           option.skill->target == SkillTarget::ally &&
           (option.entry->aim == Aim::target || option.entry->aim == Aim::weakest_ally ||
            option.entry->aim == Aim::weakest_other_ally);
}

} // namespace

FormulaContext context_of_entry(Turn& turn, const Skill& skill, ActorHandle target) {
    FormulaContext context = turn.context(&skill, target);
    context.dice.occasion = turn.cold_state().occasion(turn.optional_state().rotation.turns);
    return context;
}

Obstacle readiness_of(Turn& turn, const Skill& skill, ActorHandle target) {
    if (turn.self.optional_state != 0 && (is_blocked(turn.scene, turn.handle, Blocked::skills) ||
                                          !turn.reached(turn.optional_state().rotation.locked_until)))
        return Obstacle::blocked;
    const Tick ready = skill.has_own_cooldown ? end_of_cooldown(turn.context(&skill, target))
                                              : end_of_cooldown(turn.scene, turn.handle, skill.name);
    if (!turn.reached(ready)) return Obstacle::cooldown;
    return skill.costs.empty() || lacking_resource(turn.context(&skill, target)) == nullptr ? Obstacle::none
                                                                                            : Obstacle::cost;
}

Choice aim_entry(Turn& turn, const SkillOption& option, const Request& request) {
    return fits_moment(turn, option, request.moment) ? EntryAim(turn, option, request).choose()
                                                     : Choice{option, Obstacle::wrong_moment};
}

Choice examine(Turn& turn, const SkillOption& option, const Request& request) {
    const Skill& skill = *option.skill;
    const bool is_unwanted = request.kinds == (skill.is_support ? Request::Kinds::attacks : Request::Kinds::support);
    if (is_unwanted || (option.entry != nullptr && !fits_moment(turn, option, request.moment)))
        return {option, Obstacle::wrong_moment};
    const Obstacle obstacle = readiness_of(turn, skill, request.enemy);
    const bool waits = obstacle == Obstacle::cooldown && request.reach == Request::Reach::in_sight &&
                       skill.heal != nullptr && option.entry == nullptr;
    if (obstacle != Obstacle::none && !waits) return {option, obstacle, request.enemy};
    if (option.entry != nullptr && skill.needs_attack && skill.deals_hits && turn.stats.attack_max == 0)
        return {option, Obstacle::no_attack};

    Choice choice =
        option.entry != nullptr ? EntryAim(turn, option, request).choose() : aim_by_use(turn, option, request);
    if (!choice || !skill.requirement) return choice;
    const FormulaContext context =
        option.entry != nullptr ? context_of_entry(turn, skill, choice.target) : turn.context(&skill, choice.target);
    if (!context.holds(skill.requirement)) choice.obstacle = Obstacle::requirement;
    return choice;
}

Choice select_random(Turn& turn, const Request& request) {
    const std::vector<SkillOption>& options = turn.loadout().skills;
    Choice last;
    std::int64_t count = 0;
    for (const SkillOption& option : options) {
        const Choice choice = examine(turn, option, request);
        if (choice) std::tie(last, count) = std::pair(choice, count + 1);
    }
    if (count == 0) return last;
    Rolls rolls = turn.scene.dice.rolls(turn.self.id, Purpose::skill, turn.cold_state().attack_number());
    std::int64_t die = turn.trace.die("skill", rolls.below(count));
    for (std::size_t i = 0; die < count - 1 && i < options.size(); ++i) {
        if (const Choice choice = examine(turn, options[i], request); choice && die-- == 0) return choice;
    }
    return last;
}

void report_choice(Turn& turn, const Choice& choice) {
    const Skill& skill = *choice.option.skill;
    const PriorityEntry& entry = *choice.option.entry;
    const std::string subject = "priority " + entry.path.substr(entry.path.rfind('.') + 1) + ", " + skill.row;
    const std::string target =
        choice.target != no_actor ? std::to_string(number_of(turn.scene.actor(choice.target).id)) : "";
    turn.trace.setting(turn.role.definition->key + ".priority");
    if (choice)
        return turn.trace.line(Fact::Kind::choice,
                               "takes " + subject +
                                   (target.empty() || skill.target == SkillTarget::self ? "" : ", on " + target));

    FormulaContext context = turn.context(&skill, choice.target);
    context.trace = {};
    const auto text_of = [](const RealAmount& amount) {
        return amount.formula != nullptr ? amount.formula->text() : real_text(amount.constant);
    };
    std::string why;
    switch (choice.obstacle) {
    case Obstacle::wrong_moment: why = "it is for when = " + std::string(word(entry.when)); break;
    case Obstacle::blocked: why = "a status, an interrupt or a lock_ms blocks skills"; break;
    case Obstacle::cooldown:
        why = "it is ready in " +
              std::to_string(std::int64_t{(end_of_cooldown(context) - turn.now).n} * turn.scene.content.run.tick_ms) +
              " ms";
        break;
    case Obstacle::cost: {
        const Resource& resource = *lacking_resource(context);
        const auto cost = std::find_if(skill.costs.begin(), skill.costs.end(),
                                       [&](const auto& one) { return one.first == &resource; });
        why = "it costs " + std::to_string(context(cost->second)) + ' ' + resource.row + ", and the actor has " +
              std::to_string(amount_of(turn.scene, turn.handle, resource));
        break;
    }
    case Obstacle::no_attack: why = "attack_max is 0"; break;
    case Obstacle::out_of_range: why = target + " is out of range or behind a wall"; break;
    case Obstacle::requirement: why = "it requires " + text_of(*skill.requirement); break;
    case Obstacle::condition: why = text_of(*entry.condition) + " does not hold"; break;
    case Obstacle::reaction: why = "the player has yet to react"; break;
    case Obstacle::chance: why = "its chance_percent of " + text_of(*entry.chance) + " did not come up"; break;
    default: why = "it has no target in range"; break;
    }
    turn.trace.line(Fact::Kind::passed_over, "passes over " + subject + ": " + why);
}

} // namespace npcsim
