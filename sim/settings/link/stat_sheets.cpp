#include "settings/link/stat_sheets.hpp"

#include "formula/workings.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

std::optional<Real> evaluate_at_load(const Site& site, std::string_view key, const StatSheet& sheet,
                                     const Formula& formula, std::optional<Range> range) {
    try {
        const Real value = sheet.evaluate(formula, sheet.values);
        if (!range || (round_down(value) >= to_real(range->min) && round_down(value) <= to_real(range->max)))
            return value;
        site.builder.diagnostics.error(
            site.origin(key), fmt::format(R"({} = "{}" comes to {} for {}, and must be from {} to {})", formula.key(),
                                          formula.text(), real_text(value), site.row.key, range->min, range->max));
    } catch (const FormulaFault& fault) {
        site.builder.diagnostics.error(
            site.origin(key), fmt::format("{}, for {}. {}", describe(fault, site.builder.content.names), site.row.key,
                                          fault.labels.empty() ? "Guard it with if() or max()."
                                                               : "Add the cell, or give the lookup a default."));
    }
    site.builder.diagnostics.refuse(site.path(key));
    return std::nullopt;
}

class SheetLinker {
public:
    SheetLinker(const Site& site, Loadout& loadout)
        : site_(site), slots_(site.builder.content.slots), loadout_(loadout), sheet_(loadout.sheet),
          nodes_(slots_.size()) {}

    void link(Stats& stats) {
        const Content& content = site_.builder.content;
        Stats::all_keys(stats, [&]<class T>(const char*, const T& member, const char*, Range = {}) {
            if constexpr (std::is_same_v<T, Period>) sheet_.values.push_back(member.ms);
            else sheet_.values.push_back(member);
        });
        take_own_keys();
        sheet_.values.resize(slots_.size());
        for (const Stat& stat : content.stats)
            take(stat.slot, stat.formula ? *stat.formula : stat.initial.value_or(RealAmount{}));
        for (const Resource& resource : content.resources) take(resource.max_slot, resource.max);
        for (auto& [name, amount] : loadout_.own_stats) take_own_stat(name, amount);
        for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) work_out(slot);
        write_stats(stats, sheet_.values, content.tick_length());
    }

private:
    struct Node {
        std::shared_ptr<const Formula> formula;
        bool is_done = false;
        bool varies = false; // a status can change the value
    };

    void take(std::uint32_t slot, const RealAmount& amount) {
        sheet_.values[slot] = fit_to_slot(slots_[slot], amount.constant);
        nodes_[slot].formula = amount.formula;
    }

    void take_own_keys() {
        // The row of the areas is no setting.
        if (site_.row.row.empty()) return;
        for (const Setting& setting : site_.builder.row_of(site_.row).settings) {
            if (!setting.key->takes_formula || !setting.value.is<std::string>()) continue;
            for (std::size_t slot = 0; slot < sheet_.values.size(); ++slot) {
                if (slots_[slot].key == setting.key->name)
                    nodes_[slot].formula = compile(site_, setting.key->name, setting.value.text(), for_sheets);
            }
        }
    }

    void take_own_stat(const std::string& name, RealAmount& amount) {
        const std::string key = "stats." + name;
        const Stat* stat = site_.look_up(site_.builder.content.stats, "stat", name, key);
        if (stat == nullptr) return;
        const std::string text = written_text(amount);
        if (stat->values.empty()) compile(site_, key, amount, for_sheets);
        else if (text.find_first_of("('") != std::string::npos &&
                 std::count(stat->values.begin(), stat->values.end(), text) == 0)
            amount.formula = compile(site_, key, text, for_sheets, Yields::word);
        else amount = {word_for_stat(site_, key, *stat, text).value_or(0)};
        take(stat->slot, amount);
    }

    void report_circle(std::uint32_t slot) const {
        std::string circle;
        for (auto open = std::find(open_.begin(), open_.end(), slot); open != open_.end(); ++open)
            circle += slots_[*open].text + " → ";
        const Stat* stat = slots_[slot].stat;
        const bool is_stats_own = stat != nullptr && !loadout_.own_stats.contains(stat->row);
        site_.builder.diagnostics.error(
            is_stats_own ? site_.builder.origin(*stat, "formula") : site_.origin(slots_[slot].key),
            fmt::format(R"({} = "{}" goes round in a circle: {}{}. Break it.)", nodes_[slot].formula->key(),
                        nodes_[slot].formula->text(), circle, slots_[slot].text));
    }

    void work_out(std::uint32_t slot) {
        Node& node = nodes_[slot];
        if (node.is_done) return;
        if (std::find(open_.begin(), open_.end(), slot) != open_.end()) {
            has_failed_ = true;
            return report_circle(slot);
        }
        bool inputs_vary = false;
        if (node.formula != nullptr) {
            open_.push_back(slot);
            node.formula->each_input([&](FormulaInput input) {
                if (input.code != index_of(Reads::slot)) return;
                work_out(input.index);
                inputs_vary = inputs_vary || nodes_[input.index].varies;
            });
            open_.pop_back();
            // After one error the other values mean nothing, and would only cause more.
            const std::optional<Real> value =
                has_failed_ || site_.row.row.empty()
                    ? std::nullopt
                    : evaluate_at_load(site_, slots_[slot].key, sheet_, *node.formula, slots_[slot].range);
            has_failed_ = !value;
            if (value) sheet_.values[slot] = fit_to_slot(slots_[slot], *value);
            if (value && inputs_vary) sheet_.derivations.push_back({slot, node.formula});
        }
        node.varies = inputs_vary || slots_[slot].is_modified;
        node.is_done = true;
    }

    const Site& site_;
    const std::vector<Slot>& slots_;
    Loadout& loadout_;
    StatSheet& sheet_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> open_; // the slots that are being worked out, each waiting for the next
    bool has_failed_ = false;
};

} // namespace

void link_sheet(const Site& site, Stats& stats, Loadout& loadout) { SheetLinker(site, loadout).link(stats); }

std::optional<std::int32_t> whole_from_sheet(const Site& site, const StatSheet& sheet, const Setting& setting) {
    const Key& key = *setting.key;
    const std::shared_ptr<const Formula> formula = compile(site, key.name, setting.value.text(), for_sheets);
    const std::optional<Real> value =
        formula != nullptr ? evaluate_at_load(site, key.name, sheet, *formula, key.range) : std::nullopt;
    return value ? std::optional(static_cast<std::int32_t>(round_down(*value))) : std::nullopt;
}

} // namespace npcsim
