#include "fuzz/token_mutator.hpp"

#include "core/dice.hpp"
#include "settings/schema/schema.hpp"

#include <array>

namespace npcsim::fuzz {
namespace {

constexpr std::string_view token_letters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";

constexpr std::array edge_numbers{"0",
                                  "1",
                                  "2",
                                  "3",
                                  "-1",
                                  "31",
                                  "64",
                                  "100",
                                  "255",
                                  "1000",
                                  "8191",
                                  "12000",
                                  "32768",
                                  "1000000",
                                  "2147483647",
                                  "2147483648",
                                  "4294967295",
                                  "4294967296",
                                  "1e308",
                                  "0.5",
                                  "null",
                                  "[]",
                                  "{}",
                                  "\"\"",
                                  "9223372036854775807",
                                  "-9223372036854775808"};

/// Returns the first token from a random position on, or "" if there is none.
std::string_view any_token(std::string_view text, Rolls& rolls) {
    const std::size_t inside = text.find_first_of(token_letters, rolls.index(text.size()));
    if (inside == std::string_view::npos) return {};
    const std::size_t first = text.find_last_not_of(token_letters, inside) + 1;
    return text.substr(first, text.find_first_not_of(token_letters, inside) - first);
}

bool is_number_token(std::string_view token) { return !token.empty() && token.front() <= '9'; }

/// Returns the name of a random key, or one of that key's choices.
std::string any_setting_word(Rolls& rolls) {
    const Table& table = all_tables()[rolls.index(all_tables().size())];
    const Key* key = &table.keys[rolls.index(table.keys.size())];
    if (!key->members.empty()) key = &key->members[rolls.index(key->members.size())];
    return key->choices.empty() ? key->name : key->choices[rolls.index(key->choices.size())];
}

} // namespace

bool mutate_token(std::string& text, std::uint64_t seed) {
    if (text.empty()) return false;
    Rolls rolls(mix(seed));
    std::string_view old = any_token(text, rolls);
    // Numbers are short, and so are seldom hit by chance.
    for (int tries = rolls.between(0, 12); tries > 0 && !is_number_token(old); --tries) old = any_token(text, rolls);
    if (old.empty()) return false;
    std::string fresh(any_token(text, rolls));
    if (is_number_token(old) && !is_number_token(fresh)) fresh = edge_numbers[rolls.index(edge_numbers.size())];
    else if (!is_number_token(old) && rolls.below(3) == 0) fresh = any_setting_word(rolls);
    text.replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), fresh);
    return true;
}

} // namespace npcsim::fuzz
