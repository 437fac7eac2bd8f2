#pragma once

// The types that simulations and jobs share.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace npcsim::api {

/// Something that the caller can put right: a bad file, setting, command, script or saved world.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    ~Error() override;
};

struct Version {
    std::string program; // such as "0.2.0"
    int recording_format = 0;
    /// Two builds with the same revision give the same hashes.
    int rules_revision = 0;
};

/// The versions of the library that is running.
Version version();

/// Names one NPC or player throughout the world, and through all its lives.
using ActorId = std::uint32_t;

/// x grows right, and y grows down.
struct Cell {
    int x = 0;
    int y = 0;
};

struct LoadOptions {
    /// As `--tuning`. Later ones win.
    std::vector<std::filesystem::path> tunings{};
    /// As `--set`: "npc.1.hp=200", "npc.*.hp*=1.1", "duration=1h".
    std::vector<std::string> overrides{};
    /// As `--seed`.
    std::optional<std::uint64_t> seed{};
};

enum class Outcome { running, win, lose, timeout };

} // namespace npcsim::api
