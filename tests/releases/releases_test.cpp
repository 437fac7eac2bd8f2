#include "engine/version.hpp"
#include "formats/io/json.hpp"
#include "replay/recording/recording.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <sstream>

namespace npcsim::testing::releases_test {
namespace {

void for_each_release(const std::function<void(const Sandbox&)>& check) {
    REQUIRE(exists(project_file("tests/releases/0.1.0")));
    for (const auto& entry : std::filesystem::directory_iterator(project_file("tests/releases"))) {
        if (!entry.is_directory()) continue;
        const std::string release = entry.path().filename();
        INFO("release " << release);
        const Sandbox files;
        files.copy_from("tests/releases/" + release);
        check(files);
    }
}

/// Later releases may add members.
void check_holds(const Value& today, const Value& stored, const std::string& path = "") {
    INFO(path);
    if (stored.is<Value::Object>()) {
        for (const auto& [name, member] : stored.object()) check_holds(today[name], member, path + '/' + name);
    } else if (stored.is<Value::List>()) {
        REQUIRE(today.list().size() == stored.list().size());
        for (std::size_t i = 0; i < stored.list().size(); ++i) check_holds(today.list()[i], stored.list()[i], path);
    } else {
        CHECK(today == stored);
    }
}

/// Only a corrected rule may give another run.
bool has_todays_rules(const Sandbox& files) {
    return Recording(files.path("recording.npcr")).rules_revision() == rules_revision;
}

} // namespace

TEST_CASE("every release's scenario loads and gives the run that it gave") {
    for_each_release([](const Sandbox& files) {
        CHECK(files.npcsim({"check", "scenario.toml", "--tuning", "tuning.toml"}).exit_code == 0);
        const Value today = files.npcsim({"run", "scenario.toml", "--json"}).json();
        if (has_todays_rules(files)) check_holds(today, parse_json(files.read("run.json")));
    });
}

TEST_CASE("every release's recording opens whole") {
    for_each_release([](const Sandbox& files) {
        const Value stored = parse_json(files.read("run.json"));
        Recording recording(files.path("recording.npcr"));
        check_holds(stored, recording.result());
        CHECK(format_hash(recording.hash_at(recording.last_tick())) == stored["hash"].text());
        CHECK(recording.history().present.content->run.name == recording.settings()["name"].text());
        std::int64_t events = 0;
        recording.each_event(Tick{1}, recording.last_tick(), [&](std::size_t, const StoredEvent&) { ++events; });
        CHECK(events >= stored["metrics"]["events"].integer()); // it holds the metrics' notes too

        // The viewer reads every change, and the last tick's state comes from a snapshot.
        REQUIRE(!recording.snapshot_ticks().empty());
        CHECK(files.npcsim({"view", "recording.npcr", "-o", "page.html"}).exit_code == 0);
        check_holds(files.npcsim({"inspect", "recording.npcr", "--tick", stored["ticks"].to_toml(), "--json"}).json(),
                    parse_json(files.read("inspect.json")));
        if (!has_todays_rules(files)) return;
        CHECK(files.npcsim({"replay", "recording.npcr"}).exit_code == 0);
        CHECK(files.npcsim({"replay", "recording.npcr", "--current"}).exit_code == 0);
    });
}

TEST_CASE("every release's result file gives the report that it gave") {
    for_each_release([](const Sandbox& files) {
        check_holds(files.npcsim({"merge", "results.json", "--json"}).json(), parse_json(files.read("compare.json")));
    });
}

TEST_CASE("every release's commands still take their options") {
    for_each_release([](const Sandbox& files) {
        std::istringstream lines(files.read("options.txt"));
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words(line);
            std::string command;
            words >> command;
            const Output help = files.npcsim({command, "--help"});
            INFO(command);
            CHECK(help.exit_code == 0);
            for (std::string option; words >> option;) {
                INFO(option);
                CHECK(mentions_option(help.out, option));
            }
        }
    });
}

} // namespace npcsim::testing::releases_test
