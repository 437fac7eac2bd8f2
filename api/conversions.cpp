#include "conversions.hpp"

namespace npcsim::api {

Error::~Error() = default;
Cancelled::~Cancelled() = default;

Inputs inputs_of(const std::filesystem::path& scenario, const LoadOptions& options) {
    Inputs inputs;
    inputs.scenario = scenario;
    inputs.tunings = options.tunings;
    for (const std::string& assignment : options.overrides)
        inputs.overrides.push_back({"the override " + assignment, assignment});
    if (options.seed) inputs.overrides.push_back({"the seed", "seed=" + std::to_string(*options.seed)});
    return inputs;
}

std::optional<ActorId> public_id(npcsim::ActorId id) {
    return id == npcsim::ActorId::none ? std::nullopt : std::optional(number_of(id));
}

Outcome public_outcome(npcsim::Outcome outcome) {
    if (outcome == npcsim::Outcome::timeout) return Outcome::timeout;
    return outcome == npcsim::Outcome::win ? Outcome::win : Outcome::lose;
}

} // namespace npcsim::api
