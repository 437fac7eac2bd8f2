#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace npcsim {

/// Finds the known name that a misspelt one was meant to be. The names are held in a prefix tree, so a search skips
/// every branch that cannot beat the best name so far, and many errors do not each cost a pass over all names.
class NameIndex {
public:
    explicit NameIndex(std::vector<std::string> names);

    /// Returns the name with the least `edit_distance` from `name`, or nothing if none is within `max_edits`. Of
    /// equally near names the earliest wins. `name` itself is never returned.
    [[nodiscard]] std::optional<std::string_view> nearest(std::string_view name, std::size_t max_edits) const;

    /// Returns the last sentence of an error about an unknown name. It offers the nearest name, or else lists a few.
    [[nodiscard]] std::string suggestion(std::string_view name) const;

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Node {
        char letter = 0;
        std::uint32_t first_child = none;
        std::uint32_t next_sibling = none;
        std::uint32_t name = none; // the index of the name that ends here
        // These three describe the names that end here or below.
        std::uint32_t earliest_name = none;
        std::uint16_t shortest = UINT16_MAX;
        std::uint16_t longest = 0;
    };
    struct Search;

    void insert(std::uint32_t index);
    void visit(const Node& node, Search& search) const;

    std::vector<std::string> names_;
    std::vector<Node> nodes_{1}; // the root comes first
};

/// Counts the insertions, deletions, replacements and swaps of neighbouring characters that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b);

} // namespace npcsim
