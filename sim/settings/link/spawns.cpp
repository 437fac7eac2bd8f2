#include "core/dice.hpp"
#include "settings/link/builder.hpp"
#include "settings/link/formulas.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// A spawn that has been laid out, but is not yet in the content.
struct Draft {
    const Definition* row = nullptr;
    std::optional<std::int64_t> id;
    Spawn spawn;
};

const ScenePlan* scene_of(const Builder& builder, const Definition& row, const Placement& placement) {
    const std::vector<ScenePlan>& scenes = builder.content.scenes;
    if (!placement.scene.empty()) return builder.look_up(scenes, "scene", placement.scene, row, "scene");
    if (scenes.size() > 1) builder.error(row, "scene", "is missing, and there are several. Name one.");
    return scenes.size() == 1 ? &scenes.front() : nullptr;
}

/// Returns the cells among which a row's actors spawn, or nothing after reporting an error.
std::optional<Rect> area_of(const Builder& builder, const Definition& row, const Placement& placement,
                            const ScenePlan& scene) {
    const Grid& grid = *scene.grid;
    if (!placement.at) {
        builder.error(row, "at", "is missing. Give its cell as at = [x, y].");
        return std::nullopt;
    }
    const Cell at = *placement.at;
    if (!grid.bounds().contains(at)) {
        builder.error(row, "at",
                      fmt::format("({}, {}) is off the map: scene {} is {} × {}. Move it, or enlarge the scene.", at.x,
                                  at.y, scene.row, grid.width(), grid.height()));
        return std::nullopt;
    }
    const Rect area = Rect::around(at, placement.spread.x, placement.spread.y).cut_to(grid.bounds());
    if (grid.any_open(area)) return area;

    const std::optional<Cell> open = builder.has_open_cell(grid) ? grid.nearest_open(at) : std::nullopt;
    if (!open) {
        builder.error(row, "at", fmt::format("is in scene {}, which has no open cell", scene.row));
        return std::nullopt;
    }
    builder.diagnostics.warn(
        "homes on blocked cells move to the nearest open one", builder.origin(row, "at"),
        fmt::format("{} is on a blocked cell, ({}, {}), and moves to ({}, {}). Put it on an open cell.", row.key, at.x,
                    at.y, open->x, open->y));
    return Rect::around(*open, 0, 0);
}

/// Like a home, a waypoint on a blocked cell moves to the nearest open one.
std::vector<Cell> waypoints_of(const Builder& builder, const Definition& row, const Placement& placement,
                               const ScenePlan& scene) {
    std::vector<Cell> waypoints = placement.waypoints;
    for (Cell& cell : waypoints) {
        if (!scene.grid->bounds().contains(cell)) {
            builder.error(row, "waypoints",
                          fmt::format("has ({}, {}), which is off the map: scene {} is {} × {}", cell.x, cell.y,
                                      scene.row, scene.grid->width(), scene.grid->height()));
        } else if (!scene.grid->is_open(cell)) {
            builder.diagnostics.warn(
                "waypoints on blocked cells move to the nearest open one", builder.origin(row, "waypoints"),
                fmt::format("{} has a waypoint on a blocked cell, ({}, {}); the nearest open cell is used. Move it.",
                            row.key, cell.x, cell.y));
            if (builder.has_open_cell(*scene.grid)) cell = scene.grid->nearest_open(cell).value_or(cell);
        }
    }
    return waypoints;
}

void add_draft(Builder& builder, const Definition& row, const Placement& placement, std::optional<Spawn> spawn,
               std::vector<Draft>& drafts) {
    builder.lost_spawns = builder.lost_spawns || !spawn;
    if (!spawn) return;
    const std::optional<std::int64_t> id =
        placement.id ? std::optional<std::int64_t>(*placement.id) : parse_integer(row.row);
    if (id && (*id < 0 || *id > max_number - placement.count + 1)) {
        builder.error(row, "id", fmt::format("and its count must keep every id from 0 to {}", max_number));
        return;
    }
    drafts.push_back({&row, id, std::move(*spawn)});
}

/// Hands out ranges of ids that do not overlap.
class IdRegister {
public:
    /// Gives a draft the ids from `first` on, and returns null. If one of them is taken, returns the draft that has it.
    const Draft* claim(Draft& draft, std::int64_t first) {
        const auto after = holders_.lower_bound(first + draft.spawn.count);
        if (after != holders_.begin()) {
            const auto& [other_first, other] = *std::prev(after);
            if (other_first + other->spawn.count > first) return other;
        }
        draft.spawn.first = ActorId{static_cast<std::uint32_t>(first)};
        holders_.emplace_hint(after, first, &draft);
        return nullptr;
    }

    /// Derives a draft's ids from its row's name, so that adding a row changes no other actor's random rolls.
    /// Returns false if no free range turned up.
    bool claim_by_name(Draft& draft) {
        constexpr std::int64_t lowest = 1'000'000'000;
        Rolls rolls(hash_text(draft.row->key));
        for (int tries = 1; claim(draft, lowest + rolls.below(lowest)) != nullptr; ++tries) {
            if (tries >= tries_for_each_row && --spare_tries_ < 0) return false;
        }
        return true;
    }

    [[nodiscard]] const std::map<std::int64_t, const Draft*>& holders() const { return holders_; }

private:
    // A small row finds free ids at once. A large row may not fit between many small ones at all, so the further tries
    // of all rows together are bounded.
    static constexpr int tries_for_each_row = 32;
    std::int64_t spare_tries_ = 2'000'000;
    std::map<std::int64_t, const Draft*> holders_;
};

/// A table numbers its rows 1, 2, 3 whatever their counts. A row whose actors would run into another row's number takes
/// its ids from its name instead, so an id that a command gives never means an actor of the wrong row.
void release_crowded_numbers(const Builder& builder, std::vector<Draft>& drafts) {
    std::multiset<std::int64_t> firsts;
    for (const Draft& draft : drafts) {
        if (draft.id) firsts.insert(*draft.id);
    }
    std::vector<const Definition*> released;
    for (Draft& draft : drafts) {
        if (!draft.id || parse_integer(draft.row->row) != draft.id) continue;
        const auto next = std::next(firsts.lower_bound(*draft.id));
        if (next == firsts.end() || *next == *draft.id || *next >= *draft.id + draft.spawn.count) continue;
        draft.id.reset();
        released.push_back(draft.row);
    }
    if (released.empty()) return;
    builder.diagnostics.note(
        builder.origin(*released.front(), "count"),
        fmt::format(
            "the actors of {}{} take other ids than the row's own, since its count would reach the next row's. To "
            "name them by id, leave gaps between the rows' ids.",
            released.front()->key, released.size() > 1 ? fmt::format(" and {} more", released.size() - 1) : ""));
}

/// Copies the drafts into the content in the order of their ids. Returns the row of each, in that order.
std::vector<const Definition*> assign_ids(Builder& builder, std::vector<Draft>& drafts) {
    release_crowded_numbers(builder, drafts);
    IdRegister ids;
    for (Draft& draft : drafts) {
        const Draft* other = draft.id ? ids.claim(draft, *draft.id) : nullptr;
        if (other == nullptr) continue;
        const std::int64_t shared = std::max<std::int64_t>(draft.id.value_or(0), number_of(other->spawn.first));
        const Draft& lower = shared == draft.id ? *other : draft;
        const std::string cause =
            shared == draft.id && shared == number_of(other->spawn.first)
                ? ""
                : fmt::format(" With count = {0}, {1} takes {0} ids in a row.", lower.spawn.count, lower.row->key);
        builder.diagnostics.error(
            builder.origin(*draft.row, "id"),
            fmt::format("duplicate id {}: {} takes it, and so does {} ({}).{} Give one of them other ids.", shared,
                        draft.row->key, other->row->key, builder.origin(*other->row, "id").describe(), cause));
    }
    for (Draft& draft : drafts) {
        if (draft.id || ids.claim_by_name(draft)) continue;
        builder.lost_spawns = true;
        builder.error(*draft.row, "id",
                      fmt::format("is missing, and no {} consecutive ids were found free between those that other rows "
                                  "take from their names. Give it an id below 1000000000.",
                                  draft.spawn.count));
    }
    std::vector<const Definition*> rows;
    for (const auto& [first, draft] : ids.holders()) {
        builder.content.spawns.push_back(draft->spawn);
        rows.push_back(draft->row);
    }
    return rows;
}

void fill_parties(Content& content) {
    for (const bool tanks : {true, false}) {
        for (const Spawn& spawn : content.spawns) {
            if (spawn.role->party == nullptr || (spawn.role->players->behavior == Behavior::tank) != tanks) continue;
            Party& party = content.parties.at(spawn.role->party->name);
            for (std::uint32_t i = 0; i < spawn.count; ++i)
                party.members.push_back(actor_id(number_of(spawn.first) + i));
        }
    }
}

void fill_scenes(const Builder& builder) {
    for (const Spawn& spawn : builder.content.spawns) {
        ScenePlan& scene = builder.content.scenes[spawn.scene];
        scene.spawns.push_back(&spawn);
        (spawn.role->is_player() ? scene.player_count : scene.npc_count) += spawn.count;
    }
    for (const ScenePlan& scene : builder.content.scenes) {
        const std::int64_t actors = scene.npc_count + scene.player_count;
        if (scene.max_objects == 0 || actors <= scene.max_objects) continue;
        builder.error(scene, "max_objects",
                      fmt::format("is {}, but {} NPCs and players start there. Raise it, or remove spawns.",
                                  scene.max_objects, actors));
    }
}

} // namespace

std::optional<Spawn> lay_out_spawn(const Builder& builder, const Definition& row, const Placement& placement,
                                   const Role* role) {
    const ScenePlan* scene = scene_of(builder, row, placement);
    if (scene == nullptr || scene->grid == nullptr) return std::nullopt;
    const std::optional<Rect> area = area_of(builder, row, placement, *scene);
    if (!area || role == nullptr) return std::nullopt;
    const bool follows_waypoints =
        role->is_player() ? role->players->behavior == Behavior::route : role->ai->peace == Peace::patrol;
    if (follows_waypoints && placement.waypoints.empty())
        builder.diagnostics.warn(
            "rounds have no waypoints", builder.origin(row, ""),
            row.key + " goes round its waypoints, but has none, so it stands. Give it waypoints = [[x, y], ...].");
    return Spawn{.count = static_cast<std::uint32_t>(placement.count),
                 .role = role,
                 .scene = scene->index,
                 .area = *area,
                 .respawn = placement.respawn,
                 .region = *area,
                 .waypoints = waypoints_of(builder, row, placement, *scene),
                 .key = row.key};
}

std::optional<Spawn> lay_out_spawn(const Builder& builder, RoleMaker& roles, const RefreshPoint& point) {
    std::optional<Spawn> spawn = lay_out_spawn(builder, point, point.placement, roles.role_for(point));
    if (!spawn) return spawn;
    if (point.master) spawn->master = actor_id(*point.master);
    spawn->region = point.region.value_or(spawn->area);
    if (spawn->region.cut_to(spawn->area).empty())
        builder.error(point, "region", "does not cover the point's own cells. It is [x, y, width, height].");
    return spawn;
}

void link_master(const Builder& builder, RoleMaker& roles, const Definition& row, Spawn& spawn) {
    const Spawn* master = &spawn;
    const Role* faction_source = nullptr; // the first master up the chain that has a faction of its own
    for (int links = 0; master->master != ActorId::none; ++links) {
        master = builder.content.spawn_of(master->master);
        if (master == nullptr && (links > 0 || builder.lost_spawns)) return; // another row has the error
        if (master == nullptr)
            return builder.error(row, "master",
                                 fmt::format("is {}, an id that no spawn or player has", number_of(spawn.master)));
        if (links == max_chain)
            return builder.error(
                row, "master",
                fmt::format("leads round in a circle, or through over {} actors. Remove one master.", max_chain));
        if (links == 0 && !master->role->is_player() && master->scene != spawn.scene)
            return builder.error(row, "master", "is an NPC of another scene");
        if (faction_source == nullptr && (master->master == ActorId::none || !master->role->loadout->faction.empty()))
            faction_source = master->role;
    }
    if (faction_source != nullptr) spawn.role = roles.as_minion_of(*spawn.role, *faction_source);
}

void link_spawns(Builder& builder, RoleMaker& roles) {
    for (RefreshPoint& point : builder.refresh_points) {
        compile({builder, point}, "respawn_ms", point.placement.respawn, for_decisions);
        point.placement.respawn.row = nullptr; // the refresh points do not outlive linking
    }
    std::vector<Draft> drafts;
    for (const RefreshPoint& point : builder.refresh_points) {
        if (point.placement.count > 0)
            add_draft(builder, point, point.placement, lay_out_spawn(builder, roles, point), drafts);
    }
    for (const PlayerGroup& group : builder.content.player_groups) {
        if (group.placement.count > 0)
            add_draft(builder, group, group.placement,
                      lay_out_spawn(builder, group, group.placement, roles.role_for(group)), drafts);
    }
    std::int64_t total = 0;
    for (const Draft& draft : drafts) {
        total += draft.spawn.count;
        if (total <= max_actors) continue;
        builder.error(*draft.row, "count",
                      fmt::format("takes the world past its limit of {} actors. Lower it.", max_actors));
        builder.lost_spawns = true;
        return;
    }
    const std::vector<const Definition*> rows = assign_ids(builder, drafts);
    for (std::size_t i = 0; i < rows.size(); ++i) link_master(builder, roles, *rows[i], builder.content.spawns[i]);
    fill_parties(builder.content);
    fill_scenes(builder);
}

} // namespace npcsim
