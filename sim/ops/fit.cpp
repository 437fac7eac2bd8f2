#include "ops/fit.hpp"

#include "core/error.hpp"
#include "formats/output/scenario_writer.hpp"
#include "formats/output/wording.hpp"
#include "formats/tables/workbook_writer.hpp"
#include "ops/reports/fit_page.hpp"
#include "ops/reports/study_csv.hpp"
#include "ops/support/trials.hpp"
#include "ops/support/tune_parts.hpp"
#include "settings/schema/layer.hpp"
#include "settings/setting_numbers.hpp"
#include "study/runner/fit.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>

namespace npcsim::ops {
namespace {

bool is_selected(const std::string& selector, const std::string& name, const Row& row) {
    if (!selector.starts_with('@')) return selector == "*" || selector == name;
    const Value& tags = row.value("tags");
    return !tags.is_null() && std::ranges::count(tags.list(), Value(selector.substr(1))) > 0;
}

/// A whole number is shown and set without a decimal point.
Value plain_number(std::optional<double> number) {
    if (!number) return {};
    return *number == std::floor(*number) && std::abs(*number) < 1e15 ? Value(std::llround(*number)) : Value(*number);
}

class TableFit {
public:
    TableFit(const FitRequest& request, const Context& context)
        : request_(request), context_(context), trials_(request.search, context),
          axis_(range_to_search(request.search.vary)), target_(Target::parse(request.search.target)),
          result_{axis_.key, target_.metric, target_.wanted} {}

    FitResult run() {
        context_.prepare_together([&] {
            select_rows(trials_.load({}));
            trials_.prepare({proposed_tuning_file(request_.search), request_.search.csv, request_.html.path});
        });
        trials_.keeping_results([&] {
            report_cost();
            for (const Group& group : groups_) search(group);
            if (groups_.size() > 1) confirm_together();
            note_resulting_values();
            result_.runs = trials_.runs();
            write_outputs();
        });
        return std::move(result_);
    }

private:
    /// Rows that share their runs.
    struct Group {
        std::vector<std::size_t> rows;
        std::vector<Override> changes;
    };
    using Places = std::vector<std::optional<std::int64_t>>;

    void select_rows(const Scenario& scenario) {
        if (scenario.content->run.seed > max_amount) throw InputError("tune needs room for fresh seeds. Lower --seed.");
        run_ = scenario.content->run;
        std::vector<std::string> parts = parts_of_key(axis_.key);
        const Table* table = parts.size() > 2 ? find_table(parts[0]) : nullptr;
        if (table == nullptr || !table->has_rows())
            throw InputError(fmt::format(
                "--vary {}: --each needs a key of a table's rows, such as npc.*.hp or npc.@boss.hp", axis_.key));
        for (const auto& [name, row] : scenario.settings.rows(*table)) {
            if (!is_selected(parts[1], name, row)) continue;
            add_row(scenario.settings, parts, name, row);
            if (groups_.empty() || !request_.with.empty())
                groups_.push_back({{}, changes_for(scenario.settings, name, result_.rows.back().row)});
            groups_.back().rows.push_back(result_.rows.size() - 1);
        }
        if (groups_.empty())
            throw InputError(fmt::format("--vary {}: '{}' matches no row", axis_.key, table->path_of(parts[1])));
        for (Group& group : groups_) choose_metrics(group);
        std::erase_if(groups_, [](const Group& group) { return group.rows.empty(); });
    }

    void add_row(const Settings& settings, std::vector<std::string> parts, const std::string& name, const Row& row) {
        parts[1] = name;
        const std::string path = parts[0] + '.' + name;
        const Value before = plain_number(number_of_setting(settings, fmt::to_string(fmt::join(parts, "."))));
        for (std::string& part : parts) part = toml_key(part);
        Axis axis{fmt::to_string(fmt::join(parts, ".")), axis_.span, {}};
        if (is_relative()) axis.key += axis_.key.back();
        result_.rows.push_back({path, axis, row.value("name"),
                                plain_number(number_of_setting(settings, path + ".level")), before,
                                target_.goal_for(request_.search, settings, path)});
    }

    [[nodiscard]] bool is_relative() const {
        return std::string_view("*+-").find(axis_.key.back()) != std::string_view::npos;
    }

    /// Fills in the braces of `--with`.
    [[nodiscard]] std::vector<Override> changes_for(const Settings& settings, const std::string& name,
                                                    const std::string& path) const {
        std::vector<Override> changes;
        for (const std::string& pattern : request_.with) {
            std::string assignment = pattern;
            for (std::size_t open = 0; (open = assignment.find('{', open)) != std::string::npos;) {
                const std::size_t close = assignment.find('}', open);
                if (close == std::string::npos) throw InputError(fmt::format("--with {}: a {{ is not closed", pattern));
                const std::string inside = assignment.substr(open + 1, close - open - 1);
                const std::string filled =
                    inside == "row" ? name
                                    : plain_number(evaluate_over_settings("--with", inside, settings, path)).to_toml();
                assignment.replace(open, close - open + 1, filled);
                open += filled.size();
            }
            changes.push_back({"--with " + pattern, assignment});
        }
        return changes;
    }

    /// Gives each row its own share of the metric. A row that has runs to itself may use the whole run's instead.
    void choose_metrics(Group& group) {
        // Both ends are loaded, so that a value which is not allowed is refused before any run.
        trials_.load(changes_at(group, Places(group.rows.size(), axis_.span->low)));
        const Scenario scenario = trials_.load(changes_at(group, Places(group.rows.size(), axis_.span->high)));
        const Metrics metrics(*scenario.content);
        MetricIndex index(metrics.infos());
        index.find(target_.metric, "--target");
        const std::string prefix = target_.metric + '.' + parts_of_key(axis_.key).front() + '.';
        const bool is_by_row =
            std::ranges::any_of(metrics.infos(), [&](const MetricInfo& info) { return info.name.starts_with(prefix); });
        if (!is_by_row && request_.with.empty() && group.rows.size() > 1)
            throw InputError(fmt::format("--target: there is no {}NAME, so rows that share their runs cannot be told "
                                         "apart. Choose another metric, "
                                         "or give each row runs of its own, as with --with 'spawn.NAME.npc={{row}}'.",
                                         prefix));
        std::erase_if(group.rows, [&](std::size_t i) {
            FittedRow& row = result_.rows[i];
            if (is_by_row) row.goal.metric += '.' + row.row;
            row.is_in_runs = index.contains(row.goal.metric);
            row.search.outcome = Tuned::Outcome::no_value;
            return !row.is_in_runs;
        });
    }

    /// The changes that give the rows outside `group` the values that have been fitted so far.
    [[nodiscard]] std::vector<Override> fitted_changes_outside(const Group& group) const {
        std::vector<Override> changes;
        for (std::size_t i = 0; i < result_.rows.size(); ++i) {
            const FittedRow& row = result_.rows[i];
            if (row.is_fitted() && !std::ranges::binary_search(group.rows, i))
                changes.push_back({"--vary " + axis_.key, row.axis.assignment(row.nearest())});
        }
        return changes;
    }

    [[nodiscard]] std::vector<Override> changes_at(const Group& group, const Places& places) const {
        std::vector<Override> changes = group.changes;
        std::ranges::move(fitted_changes_outside(group), std::back_inserter(changes));
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i])
                changes.push_back(
                    {"--vary " + axis_.key, result_.rows[group.rows[i]].axis.assignment(axis_.span->at(*places[i]))});
        }
        return changes;
    }

    [[nodiscard]] std::int64_t start_of(const FittedRow& row) const {
        const Axis::Span& span = *axis_.span;
        if (is_relative()) return axis_.key.ends_with('*') ? span.divisor : 0;
        return row.before.is_null()
                   ? std::midpoint(span.low, span.high)
                   : std::llround(std::clamp(row.before.number() * static_cast<double>(span.divisor), -1e18, 1e18));
    }

    void report_cost() {
        if (groups_.empty()) return;
        // A search takes a dozen cheap rounds, and then a few with as many runs as the noisiest row needs.
        const std::int64_t fewest = std::ssize(groups_) * 12 * std::min(first_probe_runs, request_.search.max_runs);
        context_.report_status(
            fmt::format("Fitting {}, {}.", counted(std::ssize(result_.rows), "row"),
                        request_.with.empty() ? "which share their runs" : "each in runs of its own"));
        trials_.report_cost(groups_.front().changes, fewest,
                            fewest + std::ssize(groups_) * 6 * request_.search.max_runs);
    }

    void search(const Group& group) {
        std::vector<RowGoal> goals;
        std::vector<std::string> metrics;
        for (const std::size_t i : group.rows) {
            goals.push_back({result_.rows[i].goal, start_of(result_.rows[i])});
            metrics.push_back(goals.back().goal.metric);
        }
        int round = 0;
        const std::vector<Tuned> found =
            fit_rows(*axis_.span, goals, [&](const Places& places, std::int64_t offset, std::int64_t runs) {
                std::vector<Probe> probes = trials_.measure(changes_at(group, places), metrics, offset, runs);
                std::int64_t near = 0;
                for (std::size_t i = 0; i < probes.size(); ++i) {
                    probes[i].place = places[i].value_or(0);
                    near += probes[i].meets(goals[i].goal) ? 1 : 0;
                }
                if (request_.with.empty())
                    context_.report_status(fmt::format("Round {}, of {}: {} of {} on target", ++round,
                                                       counted(runs, "run"), near, counted(std::ssize(probes), "row")));
                return probes;
            });
        for (std::size_t i = 0; i < found.size(); ++i) result_.rows[group.rows[i]].search = found[i];
        if (request_.with.empty()) return;
        const std::size_t last = group.rows.back();
        context_.report_status(fmt::format("Row {} of {}, {}: {}", last + 1, result_.rows.size(),
                                           result_.rows[last].row, word(found.back().outcome)));
    }

    /// One row's fight may have another row in it, as a summon. So each row's check is repeated with all fitted values,
    /// until none changes. A row that fails is searched again, and after a few times it keeps its own value.
    void confirm_together() {
        for (int round = 1, failures = 1; failures > 0; ++round) {
            failures = 0;
            for (const Group& group : groups_) {
                FittedRow& row = result_.rows[group.rows.front()];
                if (!row.is_fitted()) continue;
                Probe& best = *row.search.best;
                best.estimate = trials_
                                    .measure(changes_at(group, {best.place}), {row.goal.metric},
                                             best.seeds[0] - run_.seed, best.seeds.size())
                                    .front()
                                    .estimate;
                if (best.meets(row.goal)) continue;
                ++failures;
                if (round < max_searches) search(group);
                else row.search.outcome = Tuned::Outcome::unconfirmed;
            }
        }
    }

    void note_resulting_values() {
        const Scenario fitted = trials_.load(fitted_changes_outside({}));
        for (FittedRow& row : result_.rows) {
            const std::string path = fmt::to_string(fmt::join(parts_of_key(row.axis.key), "."));
            if (row.is_fitted())
                row.after = is_relative() ? plain_number(number_of_setting(fitted.settings, path)) : row.nearest();
        }
    }

    void write_outputs() {
        std::string tuning;
        for (const FittedRow& row : result_.rows)
            tuning += row.is_fitted() ? tuning_line(row.axis, row.nearest())
                                      : toml_comment(fmt::format("{} is not fitted. {}", row.row, row.answer()));
        tuning.insert(
            0, toml_comment(fmt::format("{} is fitted so that {} = {}.", axis_.key, target_.metric, target_.wanted)));
        FileContents files;
        if (!request_.search.csv.empty())
            files.emplace_back(request_.search.csv,
                               table_bytes_for(request_.search.csv, rows_csv(json_of(result_)["rows"].list())));
        if (!request_.html.path.empty())
            files.emplace_back(request_.html.path,
                               request_.html.render(fit_page_data(request_, result_, run_, trials_.messages())));
        result_.file = write_tuning(request_.search, result_.fitted_count() > 0 ? tuning : "", files, context_);
    }

    const FitRequest& request_;
    const Context& context_;
    Trials trials_;
    Axis axis_;
    Target target_;
    FitResult result_;
    RunSettings run_;
    std::vector<Group> groups_;
};

Value fitted_row_tree(const FittedRow& row) {
    Value tree = Value::Object{{"row", row.row},
                               {"key", row.axis.key},
                               {"name", row.name},
                               {"level", row.level},
                               {"before", row.before},
                               {"value", row.is_fitted() ? row.nearest() : Value()},
                               {"nearest", row.nearest()},
                               {"target", row.goal.target},
                               {"tolerance", row.goal.tolerance},
                               {"outcome", word(row.search.outcome)}};
    for (const char* name : {"mean", "low", "high", "runs", "missing"})
        tree.add(name, row.search.best ? row.search.best->estimate[name] : Value());
    return tree.add("after", row.after);
}

} // namespace

Value FittedRow::nearest() const {
    return search.best && search.best->has_mean() ? axis.span->at(search.best->place) : Value();
}

std::string FittedRow::answer() const {
    if (!is_in_runs)
        return "Nothing in the scenario spawns it. To give each row its turn at one spawn, add --with "
               "'spawn.NAME.npc={row}'.";
    return outcome_text(search, goal, nearest().is_null() ? "" : axis.assignment(nearest()));
}

std::int64_t FitResult::fitted_count() const { return std::ranges::count_if(rows, &FittedRow::is_fitted); }

FitResult fit(const FitRequest& request, const Context& context) { return TableFit(request, context).run(); }

Value json_of(const FitResult& result) {
    Value::List rows;
    Value::List unfitted;
    for (const FittedRow& row : result.rows) {
        rows.push_back(fitted_row_tree(row));
        if (!row.is_fitted()) unfitted.emplace_back(row.row);
    }
    return Value::Object{{"key", result.key},
                         {"metric", result.metric},
                         {"target", result.target},
                         {"fitted", result.fitted_count()},
                         {"unfitted", unfitted},
                         {"runs", result.runs},
                         {"file", result.file.empty() ? Value() : Value(result.file.string())},
                         {"rows", rows}};
}

} // namespace npcsim::ops
