// Prints a saved world for `keep`: half a minute in, with a command that waits.

#include <npcsim/npcsim.hpp>

#include <iostream>

int main(int argc, char** argv) {
    namespace api = npcsim::api;
    if (argc != 2) return 2;
    try {
        api::Simulation world = api::Simulation::load(argv[1]);
        world.step(600);
        world.inject({.id = 1, .action = api::Action::logout});
        std::cout << world.save();
    } catch (const std::exception& problem) {
        std::cerr << problem.what() << '\n';
        return 2;
    }
}
