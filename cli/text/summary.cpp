#include "text/summary.hpp"

#include "formats/output/text_table.hpp"
#include "formats/output/wording.hpp"
#include "settings/numbers.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

namespace npcsim::cli {
namespace {

constexpr std::size_t max_rows = 25;

class Summary {
public:
    Summary(const Content& content, const RunSummary& result)
        : content_(content), result_(result), actors_(content.subjects.size()) {
        for (const auto& [name, value] : result.metrics.object()) metrics_.emplace(name, &value);
        for (const Spawn& spawn : content.spawns) actors_[spawn.role->subject] += spawn.count;
    }

    void print() const {
        print_heading();
        print_npcs();
        print_players();
        print_items();
        print_line();
        print_line(fmt::format("{}, {}, {}.", counted(total("kills"), "kill"),
                               counted(total("player_deaths"), "player death"), counted(total("events"), "event")));
        if (total("shells") > 0) {
            print_line(fmt::format("{}, {:.0f}% of them on target.", counted(total("shells"), "shell"),
                                   100 * metrics_.at("shell_hit_rate")->number()));
        }
        print_extras();
        print_line("Hash " + format_hash(result_.hash));
    }

private:
    [[nodiscard]] std::int64_t total(const std::string& metric) const { return metrics_.at(metric)->integer(); }
    [[nodiscard]] std::int64_t total(const char* metric, const Role& role) const {
        return total(metric + ('.' + role.definition->key));
    }
    [[nodiscard]] std::string shown(const char* metric, const Role& role) const { return grouped(total(metric, role)); }
    [[nodiscard]] std::string time_to_kill(const Role& role) const {
        const Value& ms = *metrics_.at("time_to_kill_ms." + role.definition->key);
        return ms.is_null() ? "-" : fmt::format("{:.1f} s", ms.number() / 1000);
    }

    /// Prints what the scenario has asked to have measured.
    void print_scores() const {
        const auto shown_as = [&](const std::string& metric) {
            return metrics_.at(metric)->is_null() ? "no value" : number_text(*metrics_.at(metric));
        };
        if (!content_.prices.empty())
            print_line(fmt::format("Loot worth {}: {} an hour, and {} an hour for each player.", shown_as("loot_value"),
                                   shown_as("loot_value_per_hour"), shown_as("loot_value_per_player_hour")));
        for (const OwnMetric& metric : content_.own_metrics)
            print_line(fmt::format("{}: {}", metric.row, shown_as(metric.row)));
    }

    /// Prints the figures that only some worlds have.
    void print_extras() const {
        std::vector<std::string> counts;
        for (const auto& [metric, noun] : {std::pair{"waves", "wave"},
                                           {"gathers", "harvest"},
                                           {"visits", "visit"},
                                           {"refused_spawns", "refused spawn"}}) {
            if (total(metric) > 0) counts.push_back(counted(total(metric), noun));
        }
        if (total("healing") > 0) counts.push_back(grouped(total("healing")) + " HP healed by players");
        if (!counts.empty()) print_line(fmt::format("{}.", fmt::join(counts, ", ")));
        print_scores();
        if (total("ai_delays") > 0) {
            print_line(fmt::format("The AI budget held back {}, by {:.0f} ms on average and {} ms at most.",
                                   counted(total("ai_delays"), "decision"), metrics_.at("ai_delay_ms")->number(),
                                   grouped(total("ai_delay_peak_ms"))));
        }
        if (content_.rules.view_traffic) {
            print_line(fmt::format("View traffic: {} in {}; at the peak, {} a second and {}.",
                                   counted(total("view_messages"), "message"), counted(total("view_packets"), "packet"),
                                   counted(total("view_packets_peak"), "packet"),
                                   counted(total("active_screens_peak"), "active screen")));
        }
        const auto may_end = [](const ScenePlan& scene) { return scene.may_end_run; };
        if (std::any_of(content_.scenes.begin(), content_.scenes.end(), may_end))
            print_line(fmt::format("Outcome: {}.", word(result_.outcome)));
    }

    void print_heading() const {
        std::int64_t players = 0;
        for (const ScenePlan& scene : content_.scenes) players += scene.player_count;
        const std::int64_t npcs = static_cast<std::int64_t>(content_.actor_count()) - players;
        print_line(fmt::format("{}: {} and {} in {}, for {} ({}), seed {}",
                               content_.run.name.empty() ? "run" : content_.run.name, counted(npcs, "NPC"),
                               counted(players, "player"), counted(std::ssize(content_.scenes), "scene"),
                               format_duration(Millis{std::int64_t{result_.ticks.n} * content_.run.tick_ms}),
                               counted(result_.ticks.n, "tick"), content_.run.seed));
    }

    /// Prints the rows of the NPC types or of the player groups, sorted by name. If there are too many, it prints those
    /// with the most kills.
    void print_side(bool players, TextTable table, auto&& cells_of) const {
        std::vector<const Role*> roles;
        std::copy_if(content_.subjects.begin(), content_.subjects.end(), std::back_inserter(roles),
                     [&](const Role* role) { return role->is_player() == players; });
        if (roles.empty()) return;
        std::sort(roles.begin(), roles.end(),
                  [](const Role* a, const Role* b) { return RowOrder{}(a->definition->row, b->definition->row); });
        if (roles.size() > max_rows) {
            std::stable_sort(roles.begin(), roles.end(),
                             [&](const Role* a, const Role* b) { return total("kills", *a) > total("kills", *b); });
        }
        for (std::size_t i = 0; i < std::min(roles.size(), max_rows); ++i) table.add(cells_of(*roles[i]));
        print_line();
        print_table(table);
        if (roles.size() > max_rows)
            print_line(
                fmt::format("and {} more with fewer kills; --json and --csv have them all", roles.size() - max_rows));
    }

    void print_npcs() const {
        const TextTable table({"NPC", "Name", "Count>", "Killed>", "Time to kill>", "Damage from players>",
                               "Damage to players>", "Leashes>", "Drops>"});
        print_side(false, table, [&](const Role& role) -> std::vector<std::string> {
            return {role.npc->row,
                    role.npc->name,
                    actors_[role.subject] > 0 ? grouped(actors_[role.subject]) : shown("spawns", role),
                    shown("kills", role),
                    time_to_kill(role),
                    shown("damage_dealt", role),
                    shown("damage_taken", role),
                    shown("leashes", role),
                    shown("drops", role)};
        });
    }

    void print_players() const {
        const TextTable table(
            {"Players", "Count>", "Kills>", "Deaths>", "Damage dealt>", "Damage taken>", "Exp>", "Picked up>"});
        print_side(true, table, [&](const Role& role) -> std::vector<std::string> {
            return {role.players->row,           grouped(actors_[role.subject]),
                    shown("kills", role),        shown("player_deaths", role),
                    shown("damage_dealt", role), shown("damage_taken", role),
                    shown("exp", role),          shown("pickups", role)};
        });
    }

    void print_items() const {
        constexpr std::string_view prefix = "drops.item.";
        constexpr std::size_t max_items = 10;
        std::vector<std::pair<std::int64_t, std::string>> items;
        for (const auto& [name, value] : result_.metrics.object()) {
            if (name.starts_with(prefix)) items.emplace_back(value.integer(), name.substr(prefix.size()));
        }
        if (items.empty()) return;
        std::stable_sort(items.begin(), items.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
        TextTable table({"Item", "Dropped>"});
        for (std::size_t i = 0; i < std::min(items.size(), max_items); ++i)
            table.add({items[i].second, grouped(items[i].first)});
        print_line();
        print_table(table);
        if (items.size() > max_items) print_line(fmt::format("and {} rarer items", items.size() - max_items));
    }

    const Content& content_;
    const RunSummary& result_;
    std::vector<std::int64_t> actors_; // by subject
    std::unordered_map<std::string_view, const Value*> metrics_;
};

} // namespace

void print_summary(const Content& content, const RunSummary& result) { Summary(content, result).print(); }

} // namespace npcsim::cli
