#include "study/shrink/shrink.hpp"

#include "core/error.hpp"
#include "formats/maps/moving_ai.hpp"
#include "formats/output/scenario_writer.hpp"
#include "formats/output/wording.hpp"
#include "metrics/expectations.hpp"
#include "ops/outputs.hpp"
#include "ops/shell_words.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

/// The files of a shrunk scenario, all named after the first.
struct Bundle {
    std::vector<std::pair<Path, std::string>> files;
    std::string second_run; // the arguments that run the other side

    Bundle(const Shrunk& shrunk, const Path& path) {
        const auto beside = [&](const std::string& ending) {
            return path.parent_path() / (path.stem().string() + ending);
        };
        files.emplace_back(path, "");
        MapNames maps;
        for (const Scenario& side : shrunk.sides) {
            for (const ScenePlan& scene : side.content->scenes) {
                const Path map = beside(fmt::format(".{}.map", maps.size() + 1));
                if (!scene.map.path.empty() && maps.try_emplace(scene.map.path, map.filename().string()).second)
                    files.emplace_back(map, format_map(*scene.grid));
            }
        }
        const auto whole = [&](const Scenario& side) { return to_toml(side.settings, Settings(), maps).value_or(""); };
        files[0].second = fmt::format("# Shrunk by npcsim: {}.\n{}", shrunk.symptom, whole(shrunk.sides[0]));
        if (shrunk.sides.size() == 1) return;
        const std::optional<std::string> tuning = to_toml(shrunk.sides[1].settings, shrunk.sides[0].settings, maps);
        files.emplace_back(beside(".b.toml"),
                           tuning ? fmt::format("# A tuning for {}.\n{}", path.filename().string(), *tuning)
                                  : whole(shrunk.sides[1]));
        second_run = (tuning ? shell_word(path.string()) + " --tuning " : "") + shell_word(files.back().first.string());
    }

    [[nodiscard]] std::vector<Path> paths() const {
        std::vector<Path> all;
        all.reserve(files.size());
        for (const auto& [path, text] : files) all.push_back(path);
        return all;
    }
};

class Shrink : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        input_.declare(arguments);
        arguments.optional_texts("tunings", rivals_, "F.toml",
                                 "One tuning that parts from the scenario, or two that part from each other");
        arguments.texts("--try", tries_, "KEY=VALUE", "Such a tuning without a file");
        arguments.text("-o,--output", output_, "F.toml",
                       "The scenario to write (default: shrunk.toml, or the next free name)");
        arguments.flag("--json", json_, "Print the result as JSON");
        arguments.flag("--quiet", quiet_, "Print nothing but errors");
    }

    ExitCode run() override {
        input_.take_leading_tuning(rivals_);
        const Path usual = "shrunk.toml";
        check_writable({output_.empty() ? unused_path(usual) : Path(output_)});
        const Shrunk shrunk = find();
        const auto paths_for = [&](const Path& path) { return Bundle(shrunk, path).paths(); };
        const Bundle bundle(shrunk, output_.empty() ? unused_path(usual, paths_for) : Path(output_));
        check_outputs(bundle.paths(), files_read_);
        write_outputs(bundle.files);
        present(shrunk, bundle);
        return ExitCode::fine;
    }

private:
    Scenario loaded(const Inputs& inputs) {
        Diagnostics diagnostics;
        Loaded result = load(inputs, diagnostics);
        check_expectation_names(result.scenario.expectations, *result.scenario.content);
        files_read_.insert(files_read_.end(), result.files.begin(), result.files.end());
        actors_before_ = std::max(actors_before_, result.scenario.content->actor_count());
        return std::move(result.scenario);
    }

    Shrunk find() {
        const Inputs inputs = input_.inputs();
        std::vector<Inputs> sides;
        for (const VariantInputs& variant : variants_of(inputs, rivals_, tries_)) sides.push_back(variant.inputs);
        if (sides.size() > 2) throw InputError("give at most two tunings");
        if (sides.empty()) {
            if (std::optional<Shrunk> shrunk = shrink({loaded(inputs)})) return std::move(*shrunk);
            if (inputs.tunings.empty())
                throw InputError("no expectation fails, so there is nothing to shrink. Add an [expect] that does, or "
                                 "name a tuning that parts from the scenario.");
            // Then it is the last --tuning that is meant.
            sides = {inputs, inputs};
            sides[0].tunings.pop_back();
        }
        if (sides.size() == 1) sides.insert(sides.begin(), inputs);
        if (std::optional<Shrunk> shrunk = shrink({loaded(sides[0]), loaded(sides[1])})) return std::move(*shrunk);
        throw InputError("the two runs never part, so there is nothing to shrink");
    }

    void present(const Shrunk& shrunk, const Bundle& bundle) const {
        const Content& content = *shrunk.sides[0].content;
        const std::size_t actors = std::max(content.actor_count(), shrunk.sides.back().content->actor_count());
        const std::string path = shell_word(bundle.files[0].first.string());
        Value::List files;
        for (const auto& [file, text] : bundle.files) files.emplace_back(file.string());
        if (json_) {
            return print_json(Value::Object{{"symptom", shrunk.symptom},
                                            {"actors", actors},
                                            {"scenes", content.scenes.size()},
                                            {"commands", content.commands.size()},
                                            {"ticks", content.last_tick().n},
                                            {"attempts", shrunk.attempts},
                                            {"files", files}});
        }
        if (quiet_) return;
        print_line(fmt::format(
            "From {} down to {} and {}, in {}: {}.", counted(static_cast<std::int64_t>(actors_before_), "actor"),
            actors, counted(content.last_tick().n, "tick"), counted(shrunk.attempts, "attempt"), shrunk.symptom));
        if (bundle.second_run.empty()) return print_line("  npcsim run " + path);
        print_text(fmt::format(
            "  npcsim run {} --record a.npcr\n  npcsim run {} --record b.npcr\n  npcsim diff a.npcr b.npcr\n", path,
            bundle.second_run));
    }

    InputOptions input_;
    std::vector<std::string> rivals_;
    std::vector<std::string> tries_;
    std::string output_;
    bool json_ = false;
    bool quiet_ = false;
    std::vector<Path> files_read_;
    std::size_t actors_before_ = 0;
};

} // namespace

CommandInfo shrink_info() {
    return {"shrink", "Find the smallest scenario that still fails an expectation, or parts from a tuning",
            "npcsim shrink classic.toml watchful.toml -o small.toml", std::make_unique<Shrink>()};
}

} // namespace npcsim::cli
