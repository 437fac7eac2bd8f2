#include "settings/name_index.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace npcsim {
namespace {

/// A longer name gets no suggestion.
constexpr std::size_t longest_compared = 200;
/// A longer name is further from every compared name than a suggestion may be.
constexpr std::size_t longest_indexed = 2 * longest_compared;

} // namespace

/// The usual table of edit distances between the prefixes of `target` and those of a text that grows and shrinks.
class DistanceTable {
public:
    explicit DistanceTable(std::string_view target) : target_(target), cells_(target.size() + 1) {
        std::iota(cells_.begin(), cells_.end(), 0);
    }

    void push(char letter) {
        const std::size_t width = target_.size() + 1;
        const std::size_t start = cells_.size();
        cells_.resize(start + width, text_.size() + 1);
        for (std::size_t j = 1, at = start + 1; j < width; ++j, ++at) {
            const std::size_t replaced = cells_[at - width - 1] + (letter == target_[j - 1] ? 0 : 1);
            cells_[at] = std::min(std::min(cells_[at - width], cells_[at - 1]) + 1, replaced);
            if (j > 1 && !text_.empty() && letter == target_[j - 2] && text_.back() == target_[j - 1])
                cells_[at] = std::min(cells_[at], cells_[at - 2 * width - 2] + 1);
        }
        text_ += letter;
    }
    void pop() {
        cells_.resize(cells_.size() - target_.size() - 1);
        text_.pop_back();
    }

    [[nodiscard]] std::size_t distance() const { return cells_.back(); }

    /// The least distance that the text can have once it has grown to a length from `shortest` to `longest`.
    [[nodiscard]] std::size_t least_distance(std::size_t shortest, std::size_t longest) const {
        const std::span row = std::span(cells_).last(target_.size() + 1);
        std::size_t least = SIZE_MAX;
        for (std::size_t j = 0; j < row.size(); ++j) {
            // Each character by which the lengths of the two remainders differ costs an edit.
            const std::size_t ideal = text_.size() + target_.size() - j;
            least = std::min(least, row[j] + std::max(ideal, shortest) - std::min(ideal, longest));
        }
        return least;
    }

private:
    std::string_view target_;
    std::string text_;
    std::vector<std::size_t> cells_; // a row for each prefix of the text
};

struct NameIndex::Search {
    DistanceTable table;
    std::pair<std::size_t, std::uint32_t> best; // the edits, and the name's index
};

NameIndex::NameIndex(std::vector<std::string> names) : names_(std::move(names)) {
    for (std::uint32_t index = 0; index < names_.size(); ++index) {
        if (names_[index].size() <= longest_indexed) insert(index);
    }
}

void NameIndex::insert(std::uint32_t index) {
    const std::string& name = names_[index];
    std::uint32_t at = 0;
    for (std::size_t depth = 0;; ++depth) {
        Node& node = nodes_[at];
        node.earliest_name = std::min(node.earliest_name, index);
        node.shortest = std::min(node.shortest, static_cast<std::uint16_t>(name.size()));
        node.longest = std::max(node.longest, static_cast<std::uint16_t>(name.size()));
        if (depth == name.size()) break;
        // Children stay in the order of their earliest names, so a search meets the winner of a tie first.
        std::uint32_t* link = &node.first_child;
        while (*link != none && nodes_[*link].letter != name[depth]) link = &nodes_[*link].next_sibling;
        if (*link == none) *link = static_cast<std::uint32_t>(nodes_.size());
        at = *link;
        if (at == nodes_.size()) nodes_.push_back({.letter = name[depth]});
    }
    nodes_[at].name = std::min(nodes_[at].name, index);
}

void NameIndex::visit(const Node& node, Search& search) const {
    if (std::pair(search.table.least_distance(node.shortest, node.longest), node.earliest_name) >= search.best) return;
    if (node.name != none && search.table.distance() > 0)
        search.best = std::min(search.best, {search.table.distance(), node.name});
    for (std::uint32_t child = node.first_child; child != none; child = nodes_[child].next_sibling) {
        search.table.push(nodes_[child].letter);
        visit(nodes_[child], search);
        search.table.pop();
    }
}

std::optional<std::string_view> NameIndex::nearest(std::string_view name, std::size_t max_edits) const {
    if (name.size() > longest_compared || nodes_.front().earliest_name == none) return std::nullopt;
    // Most typos are one edit away, and a search with a small allowance visits few nodes.
    for (std::size_t allowed = 1;; allowed *= 2) {
        Search search{DistanceTable(name), {std::min(allowed, max_edits), none}};
        visit(nodes_.front(), search);
        if (search.best.second != none) return names_[search.best.second];
        if (allowed >= max_edits) return std::nullopt;
    }
}

std::string NameIndex::suggestion(std::string_view name) const {
    constexpr std::size_t max_listed = 40;
    const std::string_view near = nearest(name, std::max<std::size_t>(2, name.size() * 3 / 5)).value_or("");
    if (!near.empty()) return fmt::format("Did you mean '{}'?", near);
    std::vector<std::string_view> listed;
    for (const std::string& known : names_) {
        if (known == name) continue;
        if (listed.size() == max_listed) return fmt::format("Known: {}, ...", fmt::join(listed, ", "));
        listed.emplace_back(known);
    }
    return listed.empty() ? "None is defined." : fmt::format("Known: {}.", fmt::join(listed, ", "));
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    DistanceTable table(b);
    for (const char letter : a) table.push(letter);
    return table.distance();
}

} // namespace npcsim
