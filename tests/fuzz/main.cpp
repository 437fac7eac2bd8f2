// One libFuzzer program for every target. It leaves options with two dashes to us:
//
//     npcsim_fuzz                                    lists the targets
//     npcsim_fuzz --target=NAME --seed-into=FOLDER   writes that target's seeds, and goes on as libFuzzer does

#include "core/error.hpp"
#include "formats/io/files.hpp"
#include "formats/io/output_files.hpp"
#include "fuzz/target.hpp"
#include "fuzz/token_mutator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace npcsim::fuzz {
namespace {

Target chosen_target;

std::string_view option_value(std::span<char*> arguments, std::string_view name) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(name)) return argument.substr(name.size());
    }
    return {};
}

void choose_target(std::string_view name) {
    const std::array targets{dictionary_target(), points_target(),      csv_target(),     workbook_target(),
                             map_target(),        scenario_target(),    formula_target(), recording_target(),
                             snapshot_target(),   saved_world_target(), results_target(), hercules_target(),
                             rathena_target()};
    const auto* found =
        std::find_if(targets.begin(), targets.end(), [&](const Target& one) { return one.name == name; });
    if (found != targets.end()) {
        chosen_target = *found;
        return;
    }
    if (!name.empty()) fmt::print(stderr, "There is no target '{}'. These are all:\n", name);
    for (const Target& target : targets) fmt::print("{}\n", target.name);
    std::exit(name.empty() ? 0 : 2);
}

void write_seeds(const Path& folder) {
    make_folder(folder);
    int number = 0;
    for (const std::string& seed : chosen_target.seeds()) write_file(folder / fmt::format("seed-{}", ++number), seed);
}

} // namespace
} // namespace npcsim::fuzz

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    using namespace npcsim::fuzz;
    const std::span arguments(*argv, static_cast<std::size_t>(*argc));
    choose_target(option_value(arguments, "--target="));
    if (const std::string_view folder = option_value(arguments, "--seed-into="); !folder.empty()) write_seeds(folder);
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        npcsim::fuzz::chosen_target.run({reinterpret_cast<const char*>(data), size});
    } catch (const npcsim::InputError& refusal) {
        npcsim::ensure(*refusal.what() != '\0', "a refusal says why");
    }
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    std::string text(data, data + size);
    if (seed % 2 == 0 || !npcsim::fuzz::mutate_token(text, seed) || text.size() > most)
        return LLVMFuzzerMutate(data, size, most);
    std::copy(text.begin(), text.end(), data);
    return text.size();
}
}
// NOLINTEND(readability-identifier-naming)
