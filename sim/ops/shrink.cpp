#include "ops/shrink.hpp"

#include "core/error.hpp"
#include "metrics/expectations.hpp"
#include "ops/support/outputs.hpp"
#include "ops/support/shrunk_files.hpp"

namespace npcsim::ops {
namespace {

/// Loads the sides of a shrink, and notes the files read and the number of actors.
struct SideLoader {
    std::vector<Path> files;
    std::size_t actors = 0; // of the larger side

    Scenario operator()(const Inputs& inputs) {
        Diagnostics diagnostics;
        Loaded loaded = load(inputs, diagnostics);
        check_expectation_names(loaded.scenario.expectations, *loaded.scenario.content);
        files.insert(files.end(), loaded.files.begin(), loaded.files.end());
        actors = std::max(actors, loaded.scenario.content->actor_count());
        return std::move(loaded.scenario);
    }
};

Shrunk find_smallest(const ShrinkRequest& request, SideLoader& load_side, CancelToken cancel) {
    const Inputs& inputs = request.inputs;
    std::vector<Inputs> sides;
    for (const VariantInputs& variant : request.tunings.variants_of(inputs)) sides.push_back(variant.inputs);
    if (sides.size() > 2) throw InputError("give at most two tunings");
    if (sides.empty()) {
        if (std::optional<Shrunk> shrunk = shrink_scenarios({load_side(inputs)}, cancel)) return std::move(*shrunk);
        if (inputs.tunings.empty())
            throw InputError("no expectation fails, so there is nothing to shrink. Add an [expect] that does, or "
                             "name a tuning that parts from the scenario.");
        // No expectation fails, so the user means the divergence that the inputs' last tuning causes.
        sides = {inputs, inputs};
        sides[0].tunings.pop_back();
    }
    if (sides.size() == 1) sides.insert(sides.begin(), inputs);
    if (std::optional<Shrunk> shrunk = shrink_scenarios({load_side(sides[0]), load_side(sides[1])}, cancel))
        return std::move(*shrunk);
    throw InputError("the two runs never part, so there is nothing to shrink");
}

} // namespace

ShrinkResult shrink(const ShrinkRequest& request, const Context& context) {
    check_writable({request.output.empty() ? first_accepted_name(default_shrunk_name, is_unused) : request.output});
    SideLoader loader;
    Shrunk shrunk = find_smallest(request, loader, context.cancel);
    const ShrunkFiles output(shrunk, request.output);
    check_outputs(output.paths(), loader.files);
    write_files(output.files, context.cancel);
    const std::size_t actors =
        std::max(shrunk.sides.front().content->actor_count(), shrunk.sides.back().content->actor_count());
    return {std::move(shrunk), loader.actors, actors, output.paths(), output.scenario_name, output.second_run};
}

Value json_of(const ShrinkResult& result) {
    const Content& content = *result.shrunk.sides[0].content;
    Value::List files;
    for (const Path& file : result.files) files.emplace_back(file.string());
    return Value::Object{{"symptom", result.shrunk.symptom},
                         {"actors", result.actors},
                         {"scenes", content.scenes.size()},
                         {"commands", content.commands.size()},
                         {"ticks", content.last_tick().n},
                         {"attempts", result.shrunk.attempts},
                         {"files", files}};
}

} // namespace npcsim::ops
