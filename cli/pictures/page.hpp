#pragma once

// A page is one file: its styles, its scripts from cli/pages, and its data as JSON. Names from files reach it only
// as that data, and its scripts show them only as text.

#include "content/scene_plan.hpp"
#include "settings/value.hpp"

namespace npcsim::cli {

std::string viewer_page(const Value& data);
std::string report_page(const Value& data);

/// Deflated and in base64, for `unpack` in cli/pages/common/packed.js.
std::string packed(std::string_view bytes);

/// A scene's name, size, walls and safe zones.
Value ground_of(const ScenePlan& scene);

/// Whole numbers of either sign, each in as few bytes as it needs.
class Numbers {
public:
    void add(std::int64_t number) {
        std::uint64_t rest = static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
        for (; rest >= 0x80; rest >>= 7) bytes_ += static_cast<char>(rest | 0x80);
        bytes_ += static_cast<char>(rest);
    }
    /// Adds how far it is from the last number that was added in this way.
    void add_step_to(std::int64_t number) {
        add(static_cast<std::int64_t>(static_cast<std::uint64_t>(number) -
                                      static_cast<std::uint64_t>(std::exchange(last_, number))));
    }
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
    std::int64_t last_ = 0;
};

} // namespace npcsim::cli
