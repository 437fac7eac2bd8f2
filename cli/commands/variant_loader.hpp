#pragma once

#include "formats/loader.hpp"
#include "study/runner/study.hpp"

#include <set>

namespace npcsim::cli {

/// Loads the variants of one scenario. They share their maps, and each warning is given once.
class VariantLoader {
public:
    explicit VariantLoader(bool quiet) : quiet_(quiet) {}

    Scenario add_to(Study& study, Inputs inputs, std::string name, Value point = {});
    [[nodiscard]] const std::vector<Path>& files() const { return files_; }

private:
    bool quiet_;
    MapCache maps_;
    std::vector<Path> files_;
    std::set<std::string> said_;
};

} // namespace npcsim::cli
