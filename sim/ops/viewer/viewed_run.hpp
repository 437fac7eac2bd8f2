#pragma once

#include "replay/recording/recording.hpp"

namespace npcsim {

/// A recording, and if that holds only hashes, the same run recorded again in full.
class ViewedRun {
public:
    explicit ViewedRun(const std::string& path);

    Recording original;

    Recording& in_full() { return again_ ? *again_ : original; }
    /// Throws InputError if this build does not reproduce it.
    void fill_in_up_to(Tick wanted, const WorldOptions& engine);

private:
    std::optional<ScratchFile> scratch_;
    std::optional<Recording> again_;
};

} // namespace npcsim
