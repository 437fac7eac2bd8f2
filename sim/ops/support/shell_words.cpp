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

std::string posix_word(const std::string& text) {
    // A shell drops the line ends after what `printf` prints, so those can only be quoted as they are.
    if (printable(text) != text && !text.ends_with('\n')) return printf_word(text);
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return quoted + '\'';
}

using Marks = std::initializer_list<std::string_view>;

// PowerShell takes typographic quotes for plain ones.
const Marks single_quotes{"'", "‘", "’", "‚", "‛"};
const Marks double_quote_marks{"\"", "“", "”", "„", "$", "`"};

bool has_any(std::string_view text, Marks marks) {
    return std::ranges::any_of(marks, [&](std::string_view mark) { return text.find(mark) != std::string_view::npos; });
}

std::string powershell_word(std::string_view text) {
    std::string quoted = "\"";
    for (; !text.empty(); text.remove_prefix(1)) {
        const auto byte = static_cast<unsigned char>(text.front());
        // U+0080 to U+009F are control characters too.
        if (byte == 0xc2 && text.size() > 1 && static_cast<unsigned char>(text[1]) < 0xa0) {
            text.remove_prefix(1);
            quoted += fmt::format("$([char]{})", +static_cast<unsigned char>(text.front()));
        } else if (byte < ' ' || byte == 0x7f) {
            quoted += fmt::format("$([char]{})", +byte);
        } else {
            if (std::ranges::any_of(double_quote_marks, [&](std::string_view mark) { return text.starts_with(mark); }))
                quoted += '`';
            quoted += text.front();
        }
    }
    return quoted + '"';
}

/// Whether neither shell gives any of the text a meaning.
bool needs_no_quotes(const std::string& text) {
    const auto is_plain = [](unsigned char c) {
        return c > '~' || std::isalnum(c) != 0 ||
               std::string_view("_-+=./:,@%").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (text.empty() || !std::ranges::all_of(text, is_plain)) return false;
    // These are the UTF-8 of Unicode's spaces, and the starts of the blocks that have its other spaces, quotes and
    // dashes.
    if (has_any(text, {"\xc2\xa0", "\xe1\x9a\x80", "\xe2\x80", "\xe2\x81", "\xe3\x80\x80"})) return false;
    // To PowerShell, a comma makes a list, whose elements it may spell anew.
    const bool is_odd_list = text.ends_with(',') || has_any(text, {",,", ",@", ",-"});
    return text.find_first_of("@,-") != 0 && !is_odd_list;
}

} // namespace

std::string path_word(const Path& path) {
    return shell_word((path.string().starts_with('-') ? "." / path : path).string());
}

// Commands are stored in results, which must be alike on every system. So a word is spelt for both shells if it can be.
std::string shell_word(const std::string& text, platform::Shell shell) {
    if (printable(text) == text) {
        if (needs_no_quotes(text)) return text;
        if (!has_any(text, single_quotes)) return '\'' + text + '\'';
        if (!has_any(text, double_quote_marks) && !has_any(text, {"\\", "!"})) return '"' + text + '"';
    }
    return shell == platform::Shell::posix ? posix_word(text) : powershell_word(text);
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
