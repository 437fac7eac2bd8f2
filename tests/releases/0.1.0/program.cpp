// Written against 0.1.0, and never changed. It uses every name of that release's API.

#include <npcsim/npcsim.hpp>

#include <fstream>
#include <iostream>
#include <sstream>

namespace api = npcsim::api;

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
    if (holds) return;
    std::cerr << "not so: " << what << '\n';
    ++failures;
}

void load_and_command() {
    api::LoadOptions options;
    options.tunings = {"tuning.toml"};
    options.overrides = {"players.knight.hp=5000"};
    options.seed = 3;
    api::Simulation world = api::Simulation::load("scenario.toml", options);
    const std::vector<std::string> warnings = world.warnings();
    expect(world.tick() == 0 && world.tick_ms() == 50 && world.outcome() == api::Outcome::running, "it is new");
    expect(world.step() && world.actors().size() == 2, "two are born");

    const api::Actor ogre = world.actor(100).value();
    expect(ogre.id == 100 && ogre.scene == "hall" && ogre.type == "npc.1" && !ogre.is_player && ogre.is_online, "who");
    expect(ogre.hp == 2200 && ogre.max_hp == 2200 && !ogre.target && !ogre.state.empty(), "the ogre is tuned");

    api::Command teleport{1, api::Action::teleport, api::Cell{8, 3}, "hall", std::nullopt, "", ""};
    teleport.to->x = teleport.to->y + 5;
    world.inject(teleport);
    world.step(60);
    bool is_struck = false;
    for (const api::Event& event : world.events()) {
        if (event.kind != "attack" || event.id != api::ActorId{100}) continue;
        is_struck = event.tick > 1 && event.scene == "hall" && event.number("target") == 1 && event.flag("hit") &&
                    !event.text("damage") && event.json.front() == '{';
    }
    expect(is_struck, "the ogre strikes the knight");
    expect(api::Simulation::restore(world.save()).hash() == world.hash(), "a saved world is the same");

    api::Command kill;
    kill.id = 100;
    kill.action = api::Action::kill;
    expect(kill.scene.empty() && !kill.target && kill.skill.empty() && kill.script.empty(), "a command starts empty");
    world.inject(kill);
    world.step(1000);
    expect(world.outcome() == api::Outcome::win && !world.step(), "the ogre's death wins");
}

void restore_the_stored_world() {
    std::ostringstream bytes;
    bytes << std::ifstream("world.npcs", std::ios::binary).rdbuf();
    api::Simulation world = api::Simulation::restore(bytes.str());
    expect(world.tick() == 600 && world.actor(1)->scene == "hall", "it was saved half a minute in");
    world.step();
    expect(!world.actor(1)->is_online, "the logout that waited in it runs");
}

} // namespace

int main() {
    using api::Action;
    [[maybe_unused]] const auto actions = {Action::move, Action::teleport, Action::attack, Action::cast,
                                           Action::stop, Action::resume,   Action::logout, Action::login,
                                           Action::kill, Action::spawn,    Action::visit,  Action::script};
    [[maybe_unused]] const auto endings = {api::Outcome::lose, api::Outcome::timeout};
    const api::Version version = api::version();
    expect(!version.program.empty() && version.recording_format >= 1 && version.rules_revision >= 1, "versions");
    load_and_command();
    restore_the_stored_world();
    try {
        api::Simulation::load("absent.toml");
        expect(false, "an absent file throws");
    } catch (const api::Error& problem) {
        expect(std::string(problem.what()).find("absent.toml") != std::string::npos, "the error names the file");
    }
    return failures;
}
