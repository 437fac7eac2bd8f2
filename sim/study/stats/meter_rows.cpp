#include "study/stats/meter_rows.hpp"

#include "settings/schema/settings.hpp"
#include "study/report.hpp"

#include <set>

namespace npcsim {
namespace {

constexpr const char* meter_sums = "meter";
constexpr const char* meter_differences = "meter difference";
/// The counts that get intervals, and differences between tunings.
constexpr std::array leading_counts{MeterCount::uses, MeterCount::damage, MeterCount::healing, MeterCount::absorbs};

struct RowName {
    std::string who;
    std::string pet;
    std::string skill; // empty for the totals

    [[nodiscard]] DetailKey key(const char* kind, std::string_view figure, const std::string& part = "") const {
        return {kind, who, pet, skill, std::string(figure), part};
    }
    auto operator<=>(const RowName&) const = default;
};

/// Reads rows from the sums of one variant.
class MeterReader {
public:
    MeterReader(const Details& details, std::int64_t runs, bool is_single_run)
        : details_(details), runs_(runs), is_single_run_(is_single_run) {}

    /// Adds each row that has done something, and the totals that it counts for.
    void list_rows(std::set<RowName>& names) const {
        details_.each_under({meter_sums}, [&](const DetailKey& key, const Moments&) {
            if (key.size() != meter_key::size || key[meter_key::skill].empty()) return;
            names.insert({key[meter_key::who], key[meter_key::pet], key[meter_key::skill]});
            names.insert({key[meter_key::who], "", ""});
        });
    }

    void add_labels(Value& tree, const RowName& row) const {
        tree.add("who", row.who);
        if (!row.skill.empty()) {
            tree.add("skill", row.skill).add("pet", row.pet.empty() ? Value() : Value(row.pet));
            return;
        }
        const std::vector<std::string> names = parts_of(row, meter_key::name);
        tree.add("name", names.empty() ? "" : names.front());
    }

    void add_figures(Value& tree, const RowName& row) const {
        const RowName totals{row.who, "", ""};
        for (const std::string_view count : words_of<MeterCount>) tree.add(std::string(count), mean(row, count));
        if (row.skill.empty()) tree.add("fight_ms", mean(row, meter_key::fight_ms));
        tree.add("damage_share", ratio(sum(row, "damage"), sum(totals, "damage")))
            .add("damage_per_fight_second", ratio(1000 * sum(row, "damage"), sum(totals, meter_key::fight_ms)))
            .add("healing_per_fight_second", ratio(1000 * sum(row, "healing"), sum(totals, meter_key::fight_ms)));
        if (!row.skill.empty()) add_uptime(tree, row);
        Value outcomes = Value::Object{};
        for (const std::string& outcome : parts_of(row, meter_key::outcomes))
            outcomes.add(outcome, mean(row, meter_key::outcomes, outcome));
        tree.add("outcomes", std::move(outcomes)).add("resources", pools_tree(row));
    }

    [[nodiscard]] Value intervals_tree(const RowName& row) const {
        Value tree;
        for (const MeterCount count : leading_counts) {
            Value ends;
            add_interval(ends, "low", "high", interval_of(details_.over(row.key(meter_sums, word(count)), runs_), {}));
            tree.add(std::string(word(count)), std::move(ends));
        }
        return tree;
    }

    [[nodiscard]] Value differences_tree(const RowName& row) const {
        Value tree;
        for (const MeterCount count : leading_counts) {
            const Moments pairs = details_.over(row.key(meter_differences, word(count)), runs_);
            Value difference = Value::Object{{"delta", or_null(mean_of(pairs, {}))}};
            add_interval(difference, "low", "high", t_interval(pairs, {}));
            tree.add(std::string(word(count)), std::move(difference));
        }
        return tree;
    }

    /// What a row adds up to, to put the largest first.
    [[nodiscard]] Wide weight(const RowName& row) const {
        return sum(row, "damage") + sum(row, "healing") + sum(row, "absorbs");
    }

private:
    static Value ratio(Wide part, Wide whole) {
        return whole == 0 ? Value() : Value(static_cast<double>(part) / static_cast<double>(whole));
    }

    [[nodiscard]] Wide sum(const RowName& row, std::string_view figure, const std::string& part = "") const {
        return details_.over(row.key(meter_sums, figure, part), runs_).sum;
    }

    [[nodiscard]] Value mean(const RowName& row, std::string_view figure, const std::string& part = "") const {
        const Wide total = sum(row, figure, part);
        return is_single_run_ ? Value(static_cast<std::int64_t>(total)) : ratio(total, runs_);
    }

    [[nodiscard]] std::vector<std::string> parts_of(const RowName& row, std::string_view figure) const {
        std::vector<std::string> parts;
        DetailKey prefix = row.key(meter_sums, figure);
        prefix.pop_back();
        details_.each_under(prefix, [&](const DetailKey& rest, const Moments&) {
            if (!rest.empty()) parts.push_back(rest.front());
        });
        return parts;
    }

    /// `uptime` is that on the type or group which had the status for longest.
    void add_uptime(Value& tree, const RowName& row) const {
        Value by_bearer = Value::Object{};
        Value uptime;
        Wide longest = 0;
        for (const std::string& bearer : parts_of(row, meter_key::held_ms)) {
            const Wide held = sum(row, meter_key::held_ms, bearer);
            by_bearer.add(bearer, ratio(held, sum({bearer, "", ""}, meter_key::engaged_ms)));
            if (held > longest) std::tie(longest, uptime) = std::pair(held, by_bearer.object().back().value);
        }
        tree.add("uptime", std::move(uptime)).add("uptime_on", std::move(by_bearer));
    }

    [[nodiscard]] Value pools_tree(const RowName& row) const {
        std::set<std::string> resources;
        for (const std::string_view count : words_of<PoolCount>) {
            for (std::string& resource : parts_of(row, count)) resources.insert(std::move(resource));
        }
        Value pools = Value::Object{};
        for (const std::string& resource : resources) {
            Value pool;
            for (const std::string_view count : words_of<PoolCount>)
                pool.add(std::string(count), mean(row, count, resource));
            pools.add(resource, std::move(pool));
        }
        return pools;
    }

    const Details& details_;
    std::int64_t runs_;
    bool is_single_run_;
};

/// Players come first, each side in the order of its rows' names, and then the largest skills.
std::vector<RowName> rows_in_order(const MeterReader& own, const MeterReader* baseline) {
    std::set<RowName> names;
    own.list_rows(names);
    if (baseline != nullptr) baseline->list_rows(names);
    std::vector<std::pair<Wide, RowName>> weighed;
    weighed.reserve(names.size());
    for (const RowName& name : names) weighed.emplace_back(own.weight(name), name);
    std::ranges::stable_sort(weighed, [](const auto& a, const auto& b) {
        const std::string& x = a.second.who;
        const std::string& y = b.second.who;
        if (x == y) return a.first > b.first;
        if (x.starts_with("npc.") != y.starts_with("npc.")) return y.starts_with("npc.");
        return RowOrder{}(x.substr(x.find('.') + 1), y.substr(y.find('.') + 1));
    });
    std::vector<RowName> rows;
    rows.reserve(weighed.size());
    for (auto& [weight, name] : weighed) rows.push_back(std::move(name));
    return rows;
}

struct MeterLists {
    Value::List rows;
    Value::List totals;

    Value& add(const RowName& row) { return (row.skill.empty() ? totals : rows).emplace_back(); }
    Value tree() && {
        Value both;
        both.add("meter", std::move(rows)).add("meter_totals", std::move(totals));
        return both;
    }
};

} // namespace

void add_meter(Details& sums, const Figures& meter, const Figures* baseline) {
    sums.add_under({meter_sums}, meter);
    if (baseline == nullptr) return;
    Figures differences;
    for (const auto& [figures, sign] : {std::pair(&meter, 1), {baseline, -1}}) {
        for (const auto& [key, value] : *figures) {
            const std::optional<MeterCount> count = from_word<MeterCount>(key[meter_key::figure]);
            if (count && std::ranges::count(leading_counts, *count) > 0) differences[key] += sign * value;
        }
    }
    sums.add_under({meter_differences}, differences);
}

Value meter_trees(const Results& results) {
    const bool compares = results.kind == StudyKind::compare;
    const MeterReader first(results.variants[0].details, results.done.size(), false);
    MeterLists lists;
    for (const Variant& variant : std::span(results.variants).subspan(compares ? 1 : 0)) {
        const MeterReader own(variant.details, results.done.size(), false);
        for (const RowName& row : rows_in_order(own, compares ? &first : nullptr)) {
            Value& tree = lists.add(row);
            if (compares) tree.add("tuning", variant.name);
            own.add_labels(tree, row);
            own.add_figures(tree, row);
            tree.add("intervals", own.intervals_tree(row));
            if (!compares) continue;
            Value baseline;
            first.add_figures(baseline, row);
            tree.add("baseline", std::move(baseline)).add("difference", own.differences_tree(row));
        }
    }
    return std::move(lists).tree();
}

Value meter_trees(const Figures& meter) {
    Details details;
    add_meter(details, meter, nullptr);
    const MeterReader reader(details, 1, true);
    MeterLists lists;
    for (const RowName& row : rows_in_order(reader, nullptr)) {
        Value& tree = lists.add(row);
        reader.add_labels(tree, row);
        reader.add_figures(tree, row);
    }
    return std::move(lists).tree();
}

} // namespace npcsim
