// Plays a game server's part: it gives a player orders, follows the fight, and goes on from a saved world.

#include <npcsim/npcsim.hpp>

#include <iomanip>
#include <iostream>

namespace api = npcsim::api;

namespace {

constexpr api::ActorId knight = 1;
constexpr api::ActorId wolf = 100;

void tell(const api::Event& event) {
    if (event.kind == "attack") {
        std::cout << "tick " << event.tick << ": " << *event.id << " strikes " << *event.number("target") << " for "
                  << *event.number("damage") << '\n';
    } else if (event.kind == "death") {
        std::cout << "tick " << event.tick << ": " << *event.id << " dies\n";
    }
}

bool play(const char* scenario) {
    api::LoadOptions options;
    options.overrides = {"npc.1.hp=120"};
    options.seed = 7;
    api::Simulation world = api::Simulation::load(scenario, options);
    world.step(19);

    api::Command teleport{knight, api::Action::teleport};
    teleport.to = api::Cell{6, 8};
    world.inject(teleport);
    api::Command attack{knight, api::Action::attack};
    attack.target = wolf;
    world.inject(attack);
    const std::string saved = world.save();

    while (world.step()) {
        for (const api::Event& event : world.events()) tell(event);
    }
    std::cout << "the knight has " << world.actor(knight)->hp << " HP left\n";
    std::cout << "hash " << std::hex << std::setw(16) << std::setfill('0') << world.hash() << '\n';

    api::Simulation again = api::Simulation::restore(saved);
    again.step(world.tick() - again.tick());
    const bool is_same = again.hash() == world.hash();
    std::cout << "the saved world ends " << (is_same ? "the same\n" : "otherwise\n");
    return is_same;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return play(argc > 1 ? argv[1] : "ambush.toml") ? 0 : 1;
    } catch (const api::Error& problem) {
        std::cerr << problem.what() << '\n';
        return 2;
    }
}
