#include "ops/replay.hpp"
#include "core/error.hpp"
#include "engine/version.hpp"
#include "formats/output/junit.hpp"
#include "formats/output/wording.hpp"
#include "ops/outputs.hpp"
#include "options/shared_options.hpp"
#include "replay/recording/provenance.hpp"
#include "text/diff_report.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

#include <set>

namespace npcsim::cli {
namespace {

/// Each file as it is, and each folder's recordings by name.
std::vector<Path> recordings_in(const std::vector<std::string>& names) {
    std::vector<Path> paths;
    std::set<Path> seen;
    for (const std::string& name : names) {
        std::vector<Path> found;
        if (!std::filesystem::is_directory(name)) found.emplace_back(name);
        else {
            for (const auto& entry : std::filesystem::recursive_directory_iterator(name)) {
                if (entry.path().extension() == ".npcr") found.push_back(entry.path());
            }
        }
        if (found.empty()) throw InputError(fmt::format("{}: the folder has no .npcr file", name));
        std::sort(found.begin(), found.end());
        std::copy_if(found.begin(), found.end(), std::back_inserter(paths),
                     [&](const Path& path) { return seen.insert(std::filesystem::weakly_canonical(path)).second; });
    }
    return paths;
}

/// The recordings, and the files that `--current` reads for them.
std::vector<Path> with_current_inputs(const std::vector<Path>& recordings) {
    std::vector<Path> files = recordings;
    Diagnostics left_to_the_replay;
    for (const Path& path : recordings) {
        left_to_the_replay.attempt([&] {
            Recording recording(path);
            Inputs inputs = inputs_from(recording.source(), path);
            if (inputs.scenario.empty() && !inputs.bare) inputs.base = &recording.history().present;
            files.push_back(inputs.scenario);
            files.insert(files.end(), inputs.tunings.begin(), inputs.tunings.end());
            Diagnostics diagnostics;
            const std::vector<Path> read = load(inputs, diagnostics).files;
            files.insert(files.end(), read.begin(), read.end());
        });
    }
    return files;
}

std::string headline(const ReplayResult& result, bool current) {
    const RunDiff& diff = result.diff;
    const std::string other = current ? "today's files" : "this build";
    if (diff.same())
        return result.is_updated
                   ? "updated; every hash is as it was"
                   : fmt::format("verified, {}, hash {}", counted(result.ticks.n, "tick"), format_hash(result.hash));
    const std::string verb = result.is_updated ? "updated; it differed" : "differs";
    if (diff.only_length_differs)
        return fmt::format("{} from {} in length: {}, not {}", verb, other, counted(result.ticks.n, "tick"),
                           grouped(result.new_ticks.n));
    return fmt::format("{} from {} at {}", verb, other, tick_text(diff.tick, result.tick_ms));
}

TestResult judged(const ReplayResult& result, bool current) {
    const std::string name = result.path.string();
    if (!result.error.empty()) return {name, TestResult::Kind::error, result.error};
    const std::string cut = fmt::format("{}: the recording is cut: its run did not finish.", name);
    const bool stays_cut = result.is_cut && !result.is_updated;
    if (stays_cut && result.diff.same())
        return {name, TestResult::Kind::error,
                fmt::format("{} It verifies up to tick {}. Record it again.", cut, result.ticks.n)};
    std::string text =
        fmt::format("{}: {}\n{}", name, headline(result, current),
                    diff_text(result.diff, {"Recorded", current ? "Today" : "This build"}, result.tick_ms));
    if (!result.diff.same() && result.rules_revision != rules_revision)
        text += fmt::format("\nIt was recorded under rules revision {}, and this build has revision {}.\n",
                            result.rules_revision, rules_revision);
    if (stays_cut) return {name, TestResult::Kind::error, cut + '\n' + text};
    return {name, result.diff.same() || result.is_updated ? TestResult::Kind::passed : TestResult::Kind::failure, text};
}

Value result_tree(const ReplayResult& result, const TestResult& verdict) {
    Value tree = Value::Object{{"file", verdict.name}};
    if (result.error.empty())
        tree.add("ticks", result.ticks.n)
            .add("hash", format_hash(result.hash))
            .add("rules_revision", result.rules_revision)
            .add("cut", result.is_cut)
            .add("updated", result.is_updated);
    if (verdict.kind == TestResult::Kind::error) return tree.add("same", false).add("error", verdict.report);
    add_diff_members(tree, result.diff);
    return tree;
}

class Replay : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_texts("recordings", names_, "F.npcr", "Recordings, or folders of them");
        arguments.flag("--current", options_.current,
                       "Use today's scenario, tables and scripts, and not those stored in each recording");
        arguments.flag("--update", options_.update, "Record anew those that differ, and say what changed");
        arguments.text("--junit", junit_, "F.xml", "Write the results for a CI system");
        engine_.declare(arguments);
        arguments.flag("--json", json_, "Print the results as JSON");
        arguments.flag("--quiet", quiet_, "Print only what fails");
    }

    ExitCode run() override {
        const std::vector<Path> paths = recordings_in(names_);
        // Only a file that exists can be an input.
        const bool may_be_source = options_.current && std::filesystem::exists(junit_);
        check_before_work({junit_}, may_be_source ? with_current_inputs(paths) : paths);
        options_.world = engine_.world();
        std::vector<ReplayResult> results(paths.size());
        for_each_index(options_.world.for_each, paths.size(),
                       [&](std::size_t i) { results[i] = replay_recording(paths[i], options_); });

        ExitCode worst = ExitCode::fine;
        std::vector<TestResult> verdicts;
        Value::List trees;
        for (const ReplayResult& result : results) {
            const TestResult& verdict = verdicts.emplace_back(judged(result, options_.current));
            trees.push_back(result_tree(result, verdict));
            worst = std::max(worst, present(verdict));
        }
        if (json_) print_json(Value::Object{{"same", worst == ExitCode::fine}, {"recordings", trees}});
        else if (!quiet_ && (results.size() > 1 || options_.update)) print_totals(results, verdicts);
        if (!junit_.empty()) write_outputs({{junit_, to_junit("npcsim replay", verdicts)}});
        return worst;
    }

private:
    [[nodiscard]] ExitCode present(const TestResult& verdict) const {
        if (verdict.kind == TestResult::Kind::error) {
            report("error", verdict.report);
            return ExitCode::bad_input;
        }
        const bool has_failed = verdict.kind == TestResult::Kind::failure;
        const bool is_long = std::count(verdict.report.begin(), verdict.report.end(), '\n') > 1;
        if (!json_ && (has_failed || !quiet_)) print_text(verdict.report + (is_long ? "\n" : ""));
        return has_failed ? ExitCode::differs : ExitCode::fine;
    }

    void print_totals(const std::vector<ReplayResult>& results, const std::vector<TestResult>& verdicts) const {
        const auto passed = std::count_if(verdicts.begin(), verdicts.end(),
                                          [](const TestResult& one) { return one.kind == TestResult::Kind::passed; });
        const auto updated =
            std::count_if(results.begin(), results.end(), [](const ReplayResult& one) { return one.is_updated; });
        print_line(fmt::format("{} of {} verified{}.", passed - updated, counted(std::ssize(results), "recording"),
                               options_.update ? fmt::format(", {} updated", updated) : ""));
    }

    std::vector<std::string> names_;
    ReplayOptions options_;
    EngineOptions engine_;
    std::string junit_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo replay_info() {
    return {"replay", "Simulate recordings again, and check every tick's hash",
            "npcsim replay replays/ --current --junit replay.xml", std::make_unique<Replay>()};
}

} // namespace npcsim::cli
