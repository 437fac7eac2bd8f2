#include "ops/tune.hpp"
#include "commands/study_command.hpp"
#include "formats/output/wording.hpp"
#include "ops/fit.hpp"
#include "ops/reports/answers.hpp"
#include "options/shared_options.hpp"
#include "pages/page.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

void print_search(const ops::TuneResult& result) {
    TextTable table({result.axis.key + '>', result.goal.metric + '>', "95% interval>", "Runs>", ""});
    for (const Probe& probe : result.search.probes) {
        table.add({cell_text(result.value_of(probe)), number_text(probe.estimate["mean"]),
                   interval_text(probe.estimate), grouped(probe.seeds.size()),
                   missing_text(probe.estimate["missing"].integer())});
    }
    print_text(table.text());
    if (result.is_found()) print_text(fmt::format("\n{}\nWrote {}.\n", result.answer(), output_text(result.file)));
}

void print_fitted_rows(const ops::FitResult& result) {
    TextTable table(
        {"Row", "Name", "Level>", "Before>", "Fitted>", "Target>", result.metric + '>', "95% interval>", ""});
    for (const ops::FittedRow& row : result.rows) {
        const Value estimate = row.search.best ? row.search.best->estimate : Value();
        const std::string remark = row.is_fitted() ? missing_text(estimate["missing"].integer())
                                                   : fmt::format("not fitted: {}", word(row.search.outcome));
        table.add({row.row, row.name.is_null() ? "" : cell_text(row.name), number_text(row.level),
                   number_text(row.before), row.is_fitted() ? number_text(row.after) : "-",
                   number_text(row.goal.target), number_text(estimate["mean"]), interval_text(estimate), remark});
    }
    print_text(table.text());
    print_text(fmt::format("\n{} of {} fitted, and confirmed on fresh seeds. It took {}.",
                           grouped(result.fitted_count()), counted(std::ssize(result.rows), "row"),
                           counted(result.runs, "run")));
    if (!result.file.empty()) print_line(fmt::format("Wrote {}.", output_text(result.file)));
}

class TuneCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        input_.declare(arguments);
        arguments.required_text("--vary", request_.vary, "KEY=LO..HI",
                                "The key, and where to look; :STEP keeps to round values");
        arguments.required_text(
            "--target", request_.target, "METRIC=VALUE",
            "The mean that is wanted, such as win_rate=0.6, time_to_kill_ms=45s or a formula of the row's keys");
        arguments.flag("--each", each_, "Fit every row that --vary selects, as in npc.*.hp, against its own metric");
        arguments.texts("--with", with_, "KEY={row}", "With --each, a change that gives each row runs of its own");
        arguments.text("--allow-missing", request_.allow_missing, "5%",
                       "The share of the runs that may have no value (default: 5%)");
        arguments.text("--tolerance", request_.tolerance, "5%",
                       "How near is near enough: a share of the target (default: 5%), or an amount");
        arguments.number("--runs,--max-runs", max_runs_, 1, ops::max_tune_runs,
                         "The most runs for one value (default: 4096)");
        arguments.output("-o,--output", request_.output, "F.toml",
                         "The tuning to write (default: tuned.toml, or the next free name)");
        arguments.output("--csv", request_.csv, "F.csv", "Write the values tried, or with --each the rows, as a table");
        arguments.page("--html", html_, "With --each, write a report with charts, as one page");
        arguments.optional_text("--resume", resume_, "[F.json]",
                                "Go on from the runs that an interrupted command kept");
        engine_.declare(arguments);
        arguments.flag("--json", json_, "Print the result as JSON");
        arguments.flag("--quiet", quiet_, "Print no summary, progress or warnings");
    }

    ExitCode run() override {
        ops::TuneResult tuned;
        ops::FitResult fitted;
        const bool reports = with_study_context(engine_, quiet_, Progress::always, [&](const ops::Context& context) {
            if (!with_.empty() && !each_)
                throw InputError("--with gives each row runs of its own. Add --each, or use --set.");
            if (!html_.empty() && !each_)
                throw InputError("--html draws a fitted table. Add --each, or leave out --html and --open.");
            request_.inputs = input_.inputs();
            request_.max_runs = max_runs_.value_or(request_.max_runs);
            request_.output_must_be_new = request_.output.empty();
            if (request_.output.empty()) request_.output = "tuned.toml";
            request_.resume = resume_;
            request_.always_keeps_runs = true;
            if (each_) fitted = ops::fit({request_, with_, {html_, report_page}}, context);
            else tuned = ops::tune(request_, context);
        });
        if (!reports) return ExitCode::fine;
        return each_ ? print(fitted) : print(tuned);
    }

private:
    [[nodiscard]] ExitCode print(const ops::TuneResult& result) const {
        if (json_) print_json(ops::json_of(result));
        else if (!quiet_) print_search(result);
        if (!result.is_found()) report("not found", result.answer());
        return result.is_found() ? ExitCode::fine : ExitCode::differs;
    }

    [[nodiscard]] ExitCode print(const ops::FitResult& result) const {
        if (json_) print_json(ops::json_of(result));
        else if (!quiet_) print_fitted_rows(result);
        for (const ops::FittedRow& row : result.rows) {
            if (!row.is_fitted()) report("not fitted", row.row + ": " + row.answer());
        }
        return result.fitted_count() == std::ssize(result.rows) ? ExitCode::fine : ExitCode::differs;
    }

    ops::TuneRequest request_;
    InputOptions input_;
    EngineOptions engine_;
    std::optional<std::int64_t> max_runs_;
    std::optional<std::string> resume_;
    std::vector<std::string> with_;
    Path html_;
    bool each_ = false;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo tune_info() {
    return {"tune", "Find the value of a setting, or of a whole column, that gives a wanted result",
            "npcsim tune boss.toml --vary npc.9000.hp=10000..200000 --target win_rate=0.6",
            std::make_unique<TuneCommand>()};
}

} // namespace npcsim::cli
