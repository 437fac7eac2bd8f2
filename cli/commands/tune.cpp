#include "study/runner/tune.hpp"

#include "commands/variant_loader.hpp"
#include "core/error.hpp"
#include "formats/io/toml.hpp"
#include "formats/output/wording.hpp"
#include "metrics/expectations.hpp"
#include "ops/outputs.hpp"
#include "ops/reports/answers.hpp"
#include "platform/study_session.hpp"
#include "settings/numbers.hpp"
#include "text/study_text.hpp"
#include "text/terminal.hpp"
#include "text/text_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::cli {
namespace {

/// The line of a tuning file that does what `--set` would.
std::string tuning_line(const std::string& assignment, const Value& value) {
    Value tree = parse_assignment(assignment, Origin::of("--vary"));
    std::vector<std::string> parts;
    for (; tree.is<Value::Object>(); tree = Value(tree.object().front().value))
        parts.push_back(toml_key(tree.object().front().name));
    return fmt::format("{} = {}\n", fmt::join(parts, "."), (tree.text() == value.to_toml() ? value : tree).to_toml());
}

class Tune : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        input_.declare(arguments);
        arguments.required_text("--vary", vary_, "KEY=LO..HI",
                                "The key, and where to look; :STEP keeps to round values");
        arguments.required_text("--target", target_, "METRIC=VALUE",
                                "The mean that is wanted, such as win_rate=0.6 or time_to_kill_ms=45s");
        arguments.text("--tolerance", tolerance_, "5%",
                       "How near is near enough: a share of the target (default: 5%), or an amount");
        arguments.number("--runs,--max-runs", run_limit_, 1, 100'000'000,
                         "The most runs for one value (default: 4096)");
        arguments.text("-o,--output", output_, "F.toml",
                       "The tuning to write (default: tuned.toml, or the next free name)");
        engine_.declare(arguments);
        arguments.flag("--json", json_, "Print the result as JSON");
        arguments.flag("--quiet", quiet_, "Print no summary, progress or warnings");
    }

    ExitCode run() override {
        Crew crew(engine_, quiet_);
        axis_ = Axis::parse(vary_);
        if (!axis_.span)
            throw InputError(
                fmt::format("--vary {}: tune needs a range, KEY=LO..HI. For a list of values, use sweep.", vary_));
        if (axis_.key.ends_with('*') && axis_.span->step == 0) axis_.span->refine_to(10'000);
        read_goal();
        VariantLoader loader(quiet_);
        const auto study_at = [&](const Value& value) {
            Inputs inputs = input_.inputs();
            inputs.overrides.push_back({"--vary " + axis_.key, axis_.assignment(value)});
            Study study(StudyKind::batch);
            loader.add_to(study, inputs, "");
            if (study.first_seed() > max_amount) throw InputError("tune needs room for fresh seeds. Lower --seed.");
            return study;
        };
        const Path path = output_.empty() ? unused_path("tuned.toml") : Path(output_);
        crew.all_or_none([&] {
            for (const std::int64_t end : {axis_.span->low, axis_.span->high})
                find_metric(study_at(axis_.span->at(end)).results.variants[0].metrics, goal_.metric, "--target");
            if (crew.leads()) check_before_work({path}, loader.files());
        });
        const Tuned tuned = tune(*axis_.span, goal_, study_at, crew.pool());
        crew.clear_progress();
        return crew.leads() ? present(tuned, path) : ExitCode::fine;
    }

private:
    void read_goal() {
        const std::size_t equals = std::min(target_.rfind('='), target_.size() - 1);
        goal_.metric = trimmed(target_.substr(0, equals));
        const std::string wanted(trimmed(target_.substr(equals + 1)));
        const auto time_in = [&](const std::string& text) {
            return goal_.metric.find("_ms") != std::string::npos ? parse_duration(text) : std::nullopt;
        };
        if (const std::optional<Millis> time = time_in(wanted)) goal_.target = static_cast<double>(time->n);
        else if (target_.find('=') != std::string::npos)
            goal_.target = Margin::parse(wanted, "the value of --target").amount;
        else throw InputError(fmt::format("--target must be METRIC=VALUE, such as win_rate=0.6, not '{}'", target_));
        goal_.tolerance = time_in(tolerance_) ? static_cast<double>(time_in(tolerance_)->n)
                                              : Margin::parse(tolerance_, "--tolerance").around(goal_.target);
        goal_.run_limit = run_limit_.value_or(4096);
    }

    [[nodiscard]] std::string answer(const Tuned& tuned) const {
        if (!tuned.best || !tuned.best->has_value())
            return fmt::format("The range holds no answer: {} has no value in it.", goal_.metric);
        const Probe& best = *tuned.best;
        const std::string result =
            fmt::format("{} gives {} {} (95% interval {})", axis_.assignment(axis_.span->at(best.place)), goal_.metric,
                        number_text(best.mean()), interval_text(best.estimate));
        const std::string wanted = fmt::format("{} ± {}", number_text(goal_.target), number_text(goal_.tolerance));
        switch (tuned.outcome) {
        case Tuned::Outcome::confirmed:
            return fmt::format("{} on {}.", result, counted(best.seeds.size(), "fresh seed"));
        case Tuned::Outcome::unconfirmed:
            return fmt::format(
                "No value held up on fresh seeds: {}, not {}. Allow more --runs, or a wider --tolerance.", result,
                wanted);
        case Tuned::Outcome::jumps:
            return fmt::format("The range holds no answer: the metric jumps past {}. Nearest, {}.", wanted, result);
        default:
            return fmt::format("The range holds no answer: no value tried reaches {}. Nearest, {}. Widen the range.",
                               wanted, result);
        }
    }

    [[nodiscard]] Value probe_tree(const Probe& probe) const {
        return Value(probe.estimate).add("value", axis_.span->at(probe.place)).add("seeds", probe.seeds.text());
    }

    [[nodiscard]] ExitCode present(const Tuned& tuned, const Path& path) const {
        const bool is_found = tuned.outcome == Tuned::Outcome::confirmed;
        const Value value = is_found ? axis_.span->at(tuned.best->place) : Value();
        if (is_found)
            write_outputs(
                {{path, fmt::format("# {}\n{}", answer(tuned), tuning_line(axis_.assignment(value), value))}});
        TextTable table({axis_.key + '>', goal_.metric + '>', "95% interval>", "Runs>"});
        Value::List probes;
        for (const Probe& probe : tuned.probes) {
            probes.push_back(probe_tree(probe));
            table.add({cell_text(probes.back()["value"]), number_text(probe.estimate["mean"]),
                       interval_text(probe.estimate), grouped(probe.seeds.size())});
        }
        if (json_) {
            print_json(Value::Object{{"key", axis_.key},
                                     {"value", value},
                                     {"outcome", word(tuned.outcome)},
                                     {"metric", goal_.metric},
                                     {"target", goal_.target},
                                     {"tolerance", goal_.tolerance},
                                     {"best", tuned.best ? probe_tree(*tuned.best) : Value()},
                                     {"file", is_found ? Value(path.string()) : Value()},
                                     {"probes", probes}});
        } else if (!quiet_) {
            print_text(table.text() + (is_found ? fmt::format("\n{}\nWrote {}.\n", answer(tuned), path.string()) : ""));
        }
        if (!is_found) report("not found", answer(tuned));
        return is_found ? ExitCode::fine : ExitCode::differs;
    }

    InputOptions input_;
    EngineOptions engine_;
    std::string vary_;
    std::string target_;
    std::string tolerance_ = "5%";
    std::optional<std::int64_t> run_limit_;
    std::string output_;
    bool json_ = false;
    bool quiet_ = false;
    Axis axis_;
    Goal goal_;
};

} // namespace

CommandInfo tune_info() {
    return {"tune", "Find the value of a setting that gives a wanted result",
            "npcsim tune boss.toml --vary npc.9000.hp=10000..200000 --target win_rate=0.6", std::make_unique<Tune>()};
}

} // namespace npcsim::cli
