#include "ops/outputs.hpp"

#include "replay/interruption.hpp"

namespace npcsim {

void check_before_work(const std::vector<Path>& outputs, const std::vector<Path>& inputs) {
    check_outputs(outputs, inputs);
    check_writable(outputs);
}

void write_outputs(const std::vector<std::pair<Path, std::string>>& files) {
    stop_if_interrupted();
    write_files(files);
}

} // namespace npcsim
