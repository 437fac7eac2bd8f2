#include "fuzz/parts.hpp"

#include <algorithm>

namespace npcsim::fuzz {
namespace {

constexpr std::string_view part_mark = "\n--part ";

} // namespace

std::string join_parts(const std::vector<InputPart>& parts) {
    std::string input;
    for (const InputPart& part : parts) input += std::string(part_mark) + part.label + '\n' + part.bytes;
    return input;
}

std::vector<InputPart> split_parts(std::string_view input) {
    std::vector<InputPart> parts;
    while (input.starts_with(part_mark)) {
        input.remove_prefix(part_mark.size());
        const std::string_view part = input.substr(0, input.find(part_mark));
        const std::string_view label = part.substr(0, part.find('\n'));
        parts.push_back({std::string(label), std::string(part.substr(std::min(label.size() + 1, part.size())))});
        input.remove_prefix(part.size());
    }
    return parts;
}

} // namespace npcsim::fuzz
