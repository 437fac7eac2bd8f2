#include "core/error.hpp"
#include "engine/version.hpp"
#include "field_report.hpp"
#include "replay/verify.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim::cli {
namespace {

/// Each file as it is, and each folder's recordings by name.
std::vector<Path> recordings_in(const std::vector<std::string>& names) {
    std::vector<Path> paths;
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
        paths.insert(paths.end(), found.begin(), found.end());
    }
    return paths;
}

void print_mismatch(const Recording& recording, const Mismatch& mismatch) {
    print_line(fmt::format("{}: differs from this build at {}", recording.path().string(),
                           tick_text(mismatch.tick, recording.settings())));
    if (!mismatch.fields.empty()) print_fields(mismatch.fields, "Recorded", "This build");
    else
        print_line(fmt::format("  the hash is {}, not {}; to name the field, record with --detail state",
                               format_hash(mismatch.hash), format_hash(mismatch.recorded_hash)));
    if (recording.rules_revision() != rules_revision) {
        print_line(fmt::format("  it was recorded under rules revision {}, and this build has revision {}",
                               recording.rules_revision(), rules_revision));
    }
}

class Replay : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_texts("recordings", names_, "F.npcr", "Recordings, or folders of them");
        engine_.declare(arguments);
        arguments.flag("--json", json_, "Print the results as JSON");
        arguments.flag("--quiet", quiet_, "Print only what fails");
    }

    ExitCode run() override {
        ExitCode worst = ExitCode::fine;
        Value::List results;
        const WorldOptions options = engine_.world();
        for (const Path& path : recordings_in(names_)) {
            Value& result = results.emplace_back(Value::Object{{"file", path.string()}});
            try {
                worst = std::max(worst, check(path, options, result));
            } catch (const InputError& problem) {
                report("error", problem.what());
                result.add("same", false).add("error", problem.what());
                worst = ExitCode::bad_input;
            }
        }
        if (json_) print_json(Value::Object{{"same", worst == ExitCode::fine}, {"recordings", results}});
        return worst;
    }

private:
    ExitCode check(const Path& path, const WorldOptions& options, Value& result) const {
        Recording recording(path);
        const Tick last = recording.last_tick();
        result.add("ticks", last.n).add("rules_revision", recording.rules_revision());
        if (const std::optional<Mismatch> mismatch = verify(recording, options)) {
            result.add("same", false).add("tick", mismatch->tick.n).add("differences", fields_tree(mismatch->fields));
            if (!json_) print_mismatch(recording, *mismatch);
            return ExitCode::differs;
        }
        if (recording.is_cut()) {
            throw InputError(fmt::format(
                "{}: the recording is cut: its run did not finish. It verifies up to tick {}. Record it again.",
                path.string(), last.n));
        }
        const std::string hash = format_hash(last ? recording.hash_at(last) : 0);
        result.add("same", true).add("hash", hash);
        if (!json_ && !quiet_)
            print_line(fmt::format("{}: verified, {}, hash {}", path.string(), counted(last.n, "tick"), hash));
        return ExitCode::fine;
    }

    std::vector<std::string> names_;
    EngineOptions engine_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

Listing replay_listing() {
    return {"replay", "Simulate recordings again, and check every tick's hash", "npcsim replay replays/",
            std::make_unique<Replay>()};
}

} // namespace npcsim::cli
