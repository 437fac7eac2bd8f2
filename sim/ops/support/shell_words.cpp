#include "ops/support/shell_words.hpp"

#include "formats/output/printable.hpp"
#include "replay/recording/provenance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace npcsim {
namespace {

/// Spells a word with octal escapes, which the `printf` of every shell knows.
std::string printf_word(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        const bool is_plain = c >= ' ' && c <= '~' && c != '\\' && c != '\'';
        escaped += is_plain ? std::string(1, c) : fmt::format("\\0{:03o}", static_cast<unsigned char>(c));
    }
    return fmt::format(R"sh("$(printf %b '{}')")sh", escaped);
}

} // namespace

std::string path_word(const Path& path) {
    return shell_word((path.string().starts_with('-') ? "." / path : path).string());
}

std::string shell_word(const std::string& text) {
    // A shell drops the line ends after what `printf` prints, so those can only be quoted as they are.
    if (printable(text) != text && !text.ends_with('\n')) return printf_word(text);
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
    std::string text = inputs.bare ? "" : ' ' + path_word(inputs.scenario);
    const auto add = [&](const char* option, const auto& value) {
        text += fmt::format(" {} {}", option, shell_word(fmt::to_string(value)));
    };
    const auto add_path = [&](const char* option, const Path& path) {
        text += fmt::format(" {} {}", option, path_word(path));
    };
    if (const std::optional<BareWorld>& bare = inputs.bare) {
        add_path("--dict", bare->dict);
        add_path("--pos", bare->pos);
        if (!bare->map.empty()) add_path("--map", bare->map);
        if (bare->players) add("--players", *bare->players);
        if (bare->dict_options.record_size) add("--record-size", *bare->dict_options.record_size);
        if (bare->dict_options.name_bytes) add("--name-bytes", *bare->dict_options.name_bytes);
        if (bare->dict_options.encoding) add("--encoding", word(*bare->dict_options.encoding));
        if (bare->pos_interval != "ms") add("--pos-interval", bare->pos_interval);
    }
    for (const Path& tuning : inputs.tunings) add_path("--tuning", tuning);
    for (const Override& one : inputs.overrides) {
        if (one.option != "--seed") add("--set", with_relative_paths(one.assignment));
    }
    if (inputs.ticks) add("--ticks", *inputs.ticks);
    return text;
}

} // namespace npcsim
