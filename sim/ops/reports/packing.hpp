#pragma once

// Bulk data, made small enough for a page.

#include "content/scene_plan.hpp"
#include "replay/recording/varint.hpp"
#include "settings/value.hpp"

#include <iterator>

namespace npcsim {

/// Deflates the bytes and encodes them in base64, for `unpack` in cli/pages/common/packed.js.
std::string packed(std::string_view bytes);

/// A scene's name, size, walls and safe zones.
Value terrain_of(const ScenePlan& scene);

/// Whole numbers of either sign, each in as few bytes as it needs.
class Numbers {
public:
    void add(std::int64_t number) { write_varint(std::back_inserter(bytes_), zigzag(number)); }
    /// Adds the difference between `number` and the number that this method was last given.
    void add_step_to(std::int64_t number) {
        add(static_cast<std::int64_t>(static_cast<std::uint64_t>(number) -
                                      static_cast<std::uint64_t>(std::exchange(last_, number))));
    }
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
    std::int64_t last_ = 0;
};

} // namespace npcsim
