#include "study/seed_set.hpp"

#include "core/error.hpp"

#include <algorithm>

namespace npcsim {

void SeedSet::add(Span span) {
    if (span.first >= span.end) return;
    auto place =
        std::partition_point(spans_.begin(), spans_.end(), [&](const Span& one) { return one.end < span.first; });
    for (; place != spans_.end() && place->first <= span.end; place = spans_.erase(place))
        span = {std::min(span.first, place->first), std::max(span.end, place->end)};
    spans_.insert(place, span);
}

void SeedSet::add(const SeedSet& other) {
    for (const Span& span : other.spans_) add(span);
}

SeedSet SeedSet::without(const SeedSet& other) const {
    SeedSet rest;
    for (Span span : spans_) {
        for (const Span& gap : other.spans_) {
            rest.add(Span{span.first, std::min(span.end, gap.first)});
            span.first = std::max(span.first, gap.end);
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
    for (const Span& span : spans_) {
        if (place < span.end - span.first) return span.first + place;
        place -= span.end - span.first;
    }
    throw BrokenInvariant("a seed is asked for within its set");
}

std::int64_t SeedSet::size() const {
    std::int64_t count = 0;
    for (const Span& span : spans_) count += span.end - span.first;
    return count;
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
