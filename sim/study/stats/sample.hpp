#pragma once

// The sums of one metric over many runs. They are exact integers, and do not depend on the order in which runs are
// added or samples are merged. That is why threads, MPI ranks, shards and resuming cannot change a byte of output.

#include "metrics/readings.hpp"

namespace npcsim {

struct Moments {
    std::int64_t count = 0;
    Wide sum = 0;
    /// The sum of squares is `square_high` × 2^64 + `square_low`.
    Wide square_high = 0;
    Wide square_low = 0;

    void add(std::int64_t value) {
        const Wide square = Wide{value} * value;
        merge({1, value, square >> 64, static_cast<std::uint64_t>(square)});
    }
    void merge(const Moments& other) {
        count += other.count;
        sum += other.sum;
        square_high += other.square_high;
        square_low += other.square_low;
    }
    [[nodiscard]] bool is_all_zero() const { return square_high == 0 && square_low == 0; }
};

/// One run's value of a metric, with the run's seed.
struct SeededValue {
    Reading value = 0;
    std::int64_t seed = 0;

    auto operator<=>(const SeededValue&) const = default;
};

/// The distribution of a metric. It is exact up to `max_bins` different values. Beyond that, values share a bin if
/// their leading `bits` bits are equal.
struct Histogram {
    static constexpr std::size_t max_bins = 1024;
    static constexpr int all_bits = 63;

    struct Bin {
        SeededValue lowest;
        std::int64_t count = 0;
    };

    int bits = all_bits;
    std::vector<Bin> bins; // in order
    SeededValue highest{no_reading, 0};

    void add(const Bin& bin);
    void merge(const Histogram& other);
    /// Finds the bin that holds the run of this rank, from 1, and returns the lowest run in that bin.
    [[nodiscard]] SeededValue at_rank(std::int64_t rank) const;

private:
    [[nodiscard]] Reading floor_of(Reading value) const;
    void note_highest(const SeededValue& run);
    void coarsen_to(int fewer_bits);
};

/// One metric over the runs in which it had a value.
struct Sample {
    Moments moments;
    Histogram histogram;

    void add(Reading value, std::int64_t seed) {
        moments.add(value);
        histogram.add({{value, seed}, 1});
    }
    void merge(const Sample& other) {
        moments.merge(other.moments);
        histogram.merge(other.histogram);
    }
    /// The percentile by the nearest-rank method. The sample must have a run.
    [[nodiscard]] SeededValue percentile(int percent) const {
        return histogram.at_rank((moments.count * percent + 99) / 100);
    }
};

} // namespace npcsim
