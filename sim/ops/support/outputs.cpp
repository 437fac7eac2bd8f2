#include "ops/support/outputs.hpp"

namespace npcsim::ops {

void check_before_work(const std::vector<Path>& outputs, const std::vector<Path>& inputs) {
    check_outputs(outputs, inputs);
    check_writable(outputs);
}

void write_outputs(const FileContents& files, CancelToken cancel) {
    cancel.throw_if_cancelled();
    write_files(files);
}

} // namespace npcsim::ops
