#include "ops/init/guessed_scenario.hpp"

#include "formats/output/printable.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace npcsim::ops {
namespace {

/// The most NPC types that get a spawn of their own when no table gives spawns.
constexpr std::size_t sample_types = 12;

std::string toml_text(std::string_view text) { return Value(text).to_toml(); }

template <class Texts> std::string toml_texts(const Texts& texts) {
    return Value(Value::List(texts.begin(), texts.end())).to_toml();
}

/// Cuts a text short, at the end of a character, and keeps it on one line.
std::string short_line(std::string text, std::size_t most) {
    std::ranges::replace(text, '\n', ' ');
    if (text.size() <= most) return printable(text);
    while ((static_cast<unsigned char>(text[most]) & 0xc0) == 0x80) --most;
    return printable(text.substr(0, most)) + "...";
}

/// Shows what a column holds, so that its reading can be judged without opening the table.
std::string comment_on(const ColumnGuess& guess) {
    const StudioColumn& column = *guess.column;
    std::vector<std::string> parts;
    if (column.labels.back() != column.labels.front()) parts.push_back(short_line(column.labels.back(), 48));
    const auto first = std::ranges::find_if(column.cells, [](const std::string& cell) { return !cell.empty(); });
    if (column.is_numeric && column.numbers.front() != column.numbers.back())
        parts.push_back(fmt::format("{:.15g} to {:.15g}", column.numbers.front(), column.numbers.back()));
    else parts.push_back(first != column.cells.end() ? "such as " + short_line(*first, 32) : "empty");
    if (!guess.remark.empty()) parts.push_back(short_line(guess.remark, 200));
    return fmt::format("{}", fmt::join(parts, "; "));
}

/// Lines of TOML with their comments in one column.
class CommentedLines {
public:
    void add(std::string line, const ColumnGuess& guess) {
        if (width_of(line) <= widest_aligned) width_ = std::max(width_, width_of(line));
        lines_.emplace_back(std::move(line), comment_on(guess));
    }

    [[nodiscard]] std::string text(std::string_view before, std::string_view after = "") const {
        if (lines_.empty()) return "";
        std::string result(before);
        for (const auto& [line, comment] : lines_)
            result +=
                fmt::format("{}{} # {}\n", line, std::string(width_ - std::min(width_, width_of(line)), ' '), comment);
        return result.append(after);
    }

private:
    static constexpr std::size_t widest_aligned = 48;
    std::vector<std::pair<std::string, std::string>> lines_;
    std::size_t width_ = 0;
};

std::string table_section(const TableGuess& guess, const Path& folder, bool is_one_of_several) {
    const StudioTable& table = *guess.table;
    const Path real_table = platform::real_path(table.path.parent_path() / ".") / table.path.filename();
    const Path file = platform::relative_path(real_table, platform::real_path(folder / "."));
    std::string text = fmt::format("\n{0}tables.{1}{2}\nfile = {3}\n", is_one_of_several ? "[[" : "[", guess.kind,
                                   is_one_of_several ? "]]" : "]", toml_text(file.string()));
    if (!table.sheet.empty()) text += fmt::format("sheet = {}\n", toml_text(table.sheet));
    if (!table.encoding.empty())
        text += fmt::format("encoding = {} # if names look wrong, name another, such as \"big5\"\n",
                            toml_text(table.encoding));
    text += fmt::format("header_row = {}\n", table.header_row);
    if (!guess.blanks.empty()) text += fmt::format("blank = {} # these mean \"not set\"\n", toml_texts(guess.blanks));
    if (guess.rounds) text += "round = true # a key takes a whole number, and some cells have fractions\n";

    CommentedLines ignored;
    CommentedLines keys;
    CommentedLines stats;
    std::vector<std::string> scales;
    for (const ColumnGuess& column : guess.columns) {
        if (column.keys.empty()) {
            ignored.add(fmt::format("  {},", toml_text(column.column->name)), column);
            continue;
        }
        const std::string target = column.keys.size() == 1 ? toml_text(column.keys.front()) : toml_texts(column.keys);
        (column.is_stat ? stats : keys).add(fmt::format("{} = {}", toml_key(column.column->name), target), column);
        // A stat takes 5% as 5 only if the table says so.
        if (column.scale != 1 || (column.is_stat && column.column->has_percent_signs))
            scales.push_back(fmt::format("{} = {:.15g}", toml_key(column.keys.front()), column.scale));
    }
    if (!scales.empty()) text += fmt::format("scale = {{ {} }} # from your units to ours\n", fmt::join(scales, ", "));
    return text + ignored.text("ignore = [\n", "]\n") + keys.text(fmt::format("\n[tables.{}.columns]\n", guess.kind)) +
           stats.text("# The other columns of numbers are stats. They do nothing until a formula reads them.\n");
}

/// The middle value of a key among the first rows, which are the ones that the players meet.
std::int64_t typical(const TableGuess& npcs, std::string_view key, std::int64_t fallback) {
    std::vector<double> values;
    for (const std::string& cell : npcs.cells_of(key)) {
        const std::optional<double> number = number_in(cell);
        if (number && *number >= 0 && values.size() < sample_types) values.push_back(*number);
    }
    std::ranges::sort(values);
    return values.empty() ? fallback : std::llround(std::min(values[values.size() / 2], 5e7));
}

std::string players_section(const TableGuess& npcs, const std::string& place) {
    const std::int64_t hit = typical(npcs, "defense", 0) + std::max<std::int64_t>(1, typical(npcs, "hp", 100) / 10);
    const std::int64_t hp = std::max<std::int64_t>(100, 30 * typical(npcs, "attack_max", 0));
    return fmt::format(R"(
# Bots play the players. These are sized to beat a typical one of your first NPCs, so give them your game's numbers.
[players.hunters]
behavior = "hunt"
{}
spread = 2
count = 4
hp = {}
attack_min = {}
attack_max = {}
alert_radius = 32
rest_percent = 50
rest_regen = {}
respawn_ms = 10000
)",
                       place, hp, hit, hit + hit / 2, hp / 10);
}

std::string sample_world(const TableGuess& npcs) {
    const std::vector<std::string>& ids = npcs.cells_of("id");
    std::string text = fmt::format(
        "\n# No table gave spawns, so here is an open field with {}. For walls, give map = \"FILE\" instead of size.\n"
        "[scene.field]\nsize = [80, 60]\n\n[spawn]\n",
        ids.size() > sample_types ? fmt::format("the first {} of your NPC types", sample_types) : "each NPC type");
    for (std::size_t i = 0; i < std::min(ids.size(), sample_types); ++i) {
        text +=
            fmt::format("camp_{} = {{ npc = {}, at = [{}, {}], count = 2, spread = 2, respawn_ms = 30000 }}\n", i + 1,
                        parse_integer(ids[i]) ? ids[i] : toml_text(ids[i]), 16 + 18 * (i / 3), 12 + 18 * (i % 3));
    }
    return text + players_section(npcs, "at = [4, 12]");
}

/// Gives each scene that the spawns name an open field that holds them.
std::string world_of_spawns(const std::vector<const TableGuess*>& spawns, const TableGuess& npcs) {
    std::map<std::string, std::pair<std::int64_t, std::int64_t>> sizes;
    std::string start;
    for (const TableGuess* table : spawns) {
        for (std::size_t row = 0; row < table->table->row_count; ++row) {
            const auto cell = [&](std::string_view key) {
                return table->cells_of(key).empty() ? "" : table->cells_of(key)[row];
            };
            const std::string at = cell("at");
            const std::size_t comma = std::min(at.find_first_of(",|"), at.size());
            const std::int64_t x =
                std::llround(number_in(at.empty() ? cell("x") : trimmed(at.substr(0, comma))).value_or(0));
            const std::int64_t y =
                std::llround(number_in(at.empty() ? cell("y") : trimmed(at.substr(comma + 1))).value_or(0));
            const std::string scene = cell("scene").empty() ? "field" : cell("scene");
            auto& [width, height] = sizes[scene];
            width = std::clamp<std::int64_t>(x + 16, width, max_map_side);
            height = std::clamp<std::int64_t>(y + 16, height, max_map_side);
            if (start.empty()) start = fmt::format("scene = {}\nat = [{}, {}]", toml_text(scene), x, y);
        }
    }
    std::string text =
        "\n# Open fields that hold your spawns. For walls, give map = \"FILE\" instead of size.\n[scene]\n";
    for (const auto& [scene, size] : sizes)
        text += fmt::format("{} = {{ size = [{}, {}] }}\n", toml_key(scene), size.first, size.second);
    return text + players_section(npcs, start);
}

} // namespace

std::string guessed_scenario(const std::vector<TableGuess>& guesses, const Path& folder) {
    std::string text = R"(#:schema ./npcsim.schema.json
# This scenario reads your tables where they are. The meaning of each column is a guess, so check the lists under
# `columns`: your header is on the left, and our key on the right. `npcsim settings` explains every key.

seed = 1
duration = "3m"
rules.exact_timers = true
)";
    std::map<std::string, std::vector<const TableGuess*>> used;
    std::set<std::string> stats;
    for (const TableGuess& guess : guesses) {
        if (guess.left_out.empty()) used[guess.kind].push_back(&guess);
    }
    for (const char* kind : {"npcs", "spawns", "drops", "skills"}) {
        for (const TableGuess* guess : used[kind]) {
            text += table_section(*guess, folder, used[kind].size() > 1);
            for (const ColumnGuess& column : guess->columns) {
                if (column.is_stat) stats.insert(column.keys.front());
            }
        }
    }
    for (const TableGuess& guess : guesses) {
        if (!guess.left_out.empty())
            text += fmt::format("\n# Left out: {}: {}.\n", printable(guess.table->origin.describe()),
                                printable(guess.left_out));
    }
    if (!stats.empty()) text += "\n[stat]\n";
    for (const std::string& stat : stats) text += toml_key(stat) + " = {}\n";
    const TableGuess& npcs = *used["npcs"].front();
    return text + (used["spawns"].empty() ? sample_world(npcs) : world_of_spawns(used["spawns"], npcs));
}

} // namespace npcsim::ops
