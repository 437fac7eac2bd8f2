#include "ops/support/outputs.hpp"

#include "core/error.hpp"

namespace npcsim::ops {

void check_before_work(const std::vector<Path>& outputs, const std::vector<Path>& inputs) {
    check_outputs(outputs, inputs);
    check_writable(outputs);
}

void check_is_folder_name(const Path& folder) {
    if (folder == standard_output_name)
        throw InputError("this command writes several files, so it cannot write to standard output. Name a folder.");
}

} // namespace npcsim::ops
