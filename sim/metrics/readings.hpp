#pragma once

// Metrics as exact integers, which studies can add up in any order.

#include "core/arithmetic.hpp"
#include "core/words.hpp"

#include <limits>
#include <string>
#include <vector>

namespace npcsim {

/// A `ratio` is held in millionths, so that sums over runs are exact. A `chance` is 0 or 1 in one run. A `formula` is
/// held as a ratio is, and is the only kind that can be negative.
enum class MetricKind : std::uint8_t { count, ratio, chance, formula };
constexpr auto words_for(MetricKind) { return words("count", "ratio", "chance", "formula"); }

struct MetricInfo {
    std::string name;
    MetricKind kind = MetricKind::count;

    [[nodiscard]] std::int64_t unit() const {
        return kind == MetricKind::ratio || kind == MetricKind::formula ? 1'000'000 : 1;
    }
    bool operator==(const MetricInfo&) const = default;
};

/// One run's value of one metric.
using Reading = std::int64_t;
inline constexpr Reading no_reading = std::numeric_limits<Reading>::min();

/// Collects a run's metrics in order. It builds their names only if it is given `infos` to hold them.
class Readings {
public:
    explicit Readings(std::vector<Reading>& values, std::vector<MetricInfo>* infos = nullptr)
        : values_(values), infos_(infos) {
        values_.clear();
    }

    /// Makes the names of the following metrics end in ".KIND.NAME". An empty part is left out.
    void about(std::string_view kind, std::string_view name = {}) { part_ = {kind, name}; }

    void count(std::string_view name, std::int64_t value) { add(name, MetricKind::count, value); }
    void chance(std::string_view name, bool happened) { add(name, MetricKind::chance, happened ? 1 : 0); }
    void millionths(std::string_view name, Reading value) { add(name, MetricKind::ratio, value); }
    /// Adds `part` / `whole`. The metric has no value if `whole` is 0.
    void ratio(std::string_view name, Wide part, Wide whole) {
        constexpr Wide largest = std::numeric_limits<Reading>::max();
        Reading value = whole == 0 ? no_reading : 0;
        if (whole != 0 && part != 0)
            value = static_cast<Reading>(std::min((part * 1'000'000 + whole / 2) / whole, largest));
        add(name, MetricKind::ratio, value);
    }

private:
    void add(std::string_view name, MetricKind kind, Reading value) {
        values_.push_back(value);
        if (infos_ == nullptr) return;
        std::string& full = infos_->emplace_back(MetricInfo{std::string(name), kind}).name;
        for (const std::string_view word : {part_.first, part_.second}) {
            if (!word.empty()) (full += '.') += word;
        }
    }

    std::vector<Reading>& values_;
    std::vector<MetricInfo>* infos_;
    std::pair<std::string_view, std::string_view> part_;
};

} // namespace npcsim
