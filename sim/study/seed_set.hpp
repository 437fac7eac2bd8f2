#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace npcsim {

/// A set of seeds, which stands for the runs of those seeds. It is held as spans of consecutive seeds.
class SeedSet {
public:
    struct Span {
        std::int64_t first = 0;
        std::int64_t end = 0;

        bool operator==(const Span&) const = default;
    };

    SeedSet() = default;
    SeedSet(std::int64_t first, std::int64_t count) { add(Span{first, first + count}); }

    void add(Span span);
    void add(const SeedSet& other);
    [[nodiscard]] SeedSet without(const SeedSet& other) const;
    [[nodiscard]] SeedSet shared_with(const SeedSet& other) const { return without(without(other)); }
    /// The seeds at positions `from` up to but not including `to`, in ascending order.
    [[nodiscard]] SeedSet slice(std::int64_t from, std::int64_t to) const;
    /// Cuts the set into `count` nearly equal slices, and returns the one numbered `index`, from 0.
    [[nodiscard]] SeedSet share(std::int64_t index, std::int64_t count) const {
        return slice(size() * index / count, size() * (index + 1) / count);
    }

    [[nodiscard]] std::int64_t operator[](std::int64_t place) const;
    [[nodiscard]] std::int64_t size() const { return counts_.empty() ? 0 : counts_.back(); }
    [[nodiscard]] bool empty() const { return spans_.empty(); }
    [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }
    /// The seeds in words, such as "1 to 50, 61".
    [[nodiscard]] std::string text() const;
    bool operator==(const SeedSet&) const = default;

private:
    std::vector<Span> spans_;          // in order, with gaps between them
    std::vector<std::int64_t> counts_; // for each span, the seeds in it and in those before it
};

} // namespace npcsim
