#include "study/seed_set.hpp"

#include "core/error.hpp"

#include <algorithm>

namespace npcsim {

void SeedSet::add(Span span) {
    if (span.first >= span.end) return;
    const auto first = std::ranges::partition_point(spans_, [&](const Span& one) { return one.end < span.first; });
    auto end = first;
    for (; end != spans_.end() && end->first <= span.end; ++end) {
        span = {std::min(span.first, end->first), std::max(span.end, end->end)};
    }
    counts_.resize(static_cast<std::size_t>(first - spans_.begin()));
    spans_.insert(spans_.erase(first, end), span);
    for (std::size_t i = counts_.size(); i < spans_.size(); ++i)
        counts_.push_back(size() + (spans_[i].end - spans_[i].first));
}

void SeedSet::add(const SeedSet& other) {
    for (const Span& span : other.spans_) add(span);
}

SeedSet SeedSet::without(const SeedSet& other) const {
    SeedSet rest;
    for (Span span : spans_) {
        auto gap = std::ranges::partition_point(other.spans_, [&](const Span& one) { return one.end <= span.first; });
        for (; gap != other.spans_.end() && gap->first < span.end; ++gap) {
            rest.add(Span{span.first, gap->first});
            span.first = gap->end;
        }
        rest.add(span);
    }
    return rest;
}

SeedSet SeedSet::slice(std::int64_t from, std::int64_t to) const {
    SeedSet sliced;
    for (const Span& span : spans_) {
        const std::int64_t length = span.end - span.first;
        sliced.add(Span{span.first + std::clamp<std::int64_t>(from, 0, length),
                        span.first + std::clamp<std::int64_t>(to, 0, length)});
        from -= length;
        to -= length;
    }
    return sliced;
}

std::int64_t SeedSet::operator[](std::int64_t place) const {
    const auto count = std::ranges::upper_bound(counts_, place);
    ensure(count != counts_.end(), "a seed is asked for within its set");
    return spans_[static_cast<std::size_t>(count - counts_.begin())].end - (*count - place);
}

std::string SeedSet::text() const {
    std::string text;
    for (const Span& span : spans_) {
        text += (text.empty() ? "" : ", ") + std::to_string(span.first);
        if (span.end - span.first > 1) text += " to " + std::to_string(span.end - 1);
    }
    return text;
}

} // namespace npcsim
