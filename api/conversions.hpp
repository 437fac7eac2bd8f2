#pragma once

// Converts between the API's types and the simulator's. In `npcsim::api`, names such as `Actor` and `Command` are the
// API's, and the simulator's have `npcsim::` in front.

#include "core/cancel.hpp"
#include "core/error.hpp"
#include "engine/world.hpp"
#include "formats/loader.hpp"

#include <npcsim/npcsim.hpp>

namespace npcsim::api {

/// Runs `work`, and turns the simulator's exceptions into the API's.
[[gnu::visibility("hidden")]] auto with_public_errors(auto&& work) {
    try {
        return work();
    } catch (const InputError& problem) {
        throw Error(problem.what());
    } catch (const std::filesystem::filesystem_error& problem) {
        throw Error(problem.what());
    } catch (const npcsim::Cancelled& stop) {
        throw Cancelled(stop.what());
    }
}

Inputs inputs_of(const std::filesystem::path& scenario, const LoadOptions& options);
std::optional<ActorId> public_id(npcsim::ActorId id);
Outcome public_outcome(npcsim::Outcome outcome);
/// `json` is the event's line.
Event public_event(const npcsim::Event& event, const Content& content, const ScenePlan& scene, std::string json);

} // namespace npcsim::api
