#include "ops/support/shell_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace npcsim {

std::string shell_word(const std::string& text) {
    const auto is_plain = [](unsigned char c) {
        return c > '~' || std::isalnum(c) != 0 ||
               std::string_view("_-+=./:,@%").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return text;
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return quoted + '\'';
}

std::string arguments_for(const Inputs& inputs) {
    std::string text = inputs.bare ? "" : ' ' + shell_word(inputs.scenario.string());
    const auto add = [&](const char* option, const auto& value) {
        text += fmt::format(" {} {}", option, shell_word(fmt::to_string(value)));
    };
    if (const std::optional<BareWorld>& bare = inputs.bare) {
        add("--dict", bare->dict.string());
        add("--pos", bare->pos.string());
        if (!bare->map.empty()) add("--map", bare->map.string());
        if (bare->players) add("--players", *bare->players);
        if (bare->dict_options.record_size) add("--record-size", *bare->dict_options.record_size);
        if (bare->dict_options.name_bytes) add("--name-bytes", *bare->dict_options.name_bytes);
        if (bare->dict_options.encoding) add("--encoding", word(*bare->dict_options.encoding));
        if (bare->pos_interval != "ms") add("--pos-interval", bare->pos_interval);
    }
    for (const Path& tuning : inputs.tunings) add("--tuning", tuning.string());
    for (const Override& one : inputs.overrides) {
        if (one.option != "--seed") add("--set", one.assignment);
    }
    if (inputs.ticks) add("--ticks", *inputs.ticks);
    return text;
}

} // namespace npcsim
