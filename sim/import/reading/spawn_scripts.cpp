// Both servers keep their spawns in script files, among shops, warps and NPC scripts. A spawn is one line of four
// fields between tabs:
//
//     map,x,y,xs,ys    monster    name    id,count,delay,variance,event

#include "import/reading/reading.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim::importing {
namespace {

/// Replaces comments, and everything between the braces of a script, with spaces. Line ends stay.
void blank_comments_and_code(std::string& text, const Origin& origin) {
    std::uint32_t line = 1;
    std::uint32_t opened_on = 0;
    int depth = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = std::string_view(text).substr(at);
        std::size_t length = 1;
        bool is_blanked = true;
        if (rest.starts_with("//")) {
            length = std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            if (length = rest.find("*/", 2); length == std::string_view::npos)
                fail(origin.at(line), "this comment has no */. Close it, or restore the file if it was cut short.");
            length += 2;
        } else if (rest[0] == '"' && depth > 0) {
            while (length < rest.size() && rest[length] != '"' && rest[length] != '\n')
                length += rest[length] == '\\' ? 2 : 1;
            length = std::min(length + 1, rest.size());
        } else if (rest[0] == '{') {
            if (depth++ == 0) opened_on = line;
        } else if (rest[0] == '}' && depth > 0) {
            --depth;
        } else {
            is_blanked = depth > 0;
        }
        for (; length > 0; --length, ++at) {
            if (text[at] == '\n') ++line;
            else if (is_blanked) text[at] = ' ';
        }
    }
    if (depth > 0)
        fail(origin.at(opened_on), "this script has no closing }. Close it, or restore the file if it was cut short.");
}

class SpawnReader {
public:
    explicit SpawnReader(Reading& reading) : reading_(reading) {
        for (const auto& [id, monster] : reading.data.monsters) ids_[lower_case(monster.sprite)] = id;
    }

    void read_script(const std::string& name) {
        ServerFile file = reading_.files.text(name);
        blank_comments_and_code(file.bytes, file.origin);
        if (!file.bytes.ends_with(' ')) warn_if_cut(file, reading_.diagnostics);
        each_line(file.bytes, file.origin, [&](std::string_view line, const Origin& origin) {
            reading_.diagnostics.attempt([&] { read_line(line, origin); });
        });
    }

private:
    void read_line(std::string_view line, const Origin& origin) {
        constexpr std::array<std::string_view, 10> others{"script",   "duplicate", "warp",       "shop",   "cashshop",
                                                          "itemshop", "pointshop", "marketshop", "trader", "mapflag"};
        Value::List fields = split_line(line, '\t').list();
        std::erase(fields, Value());
        const std::string kind = fields.size() > 1 ? lower_case(fields[1].text()) : "";
        if (std::ranges::any_of(others, [&](std::string_view other) { return kind.starts_with(other); })) return;
        if (fields.size() != 4 || (kind != "monster" && kind != "boss_monster" && kind != "miniboss_monster")) {
            fail(origin, "this is no spawn line. One has four fields between tabs, not spaces: map,x,y,xs,ys, then "
                         "monster, a name, and id,count,delay,variance.");
        }
        const Value place = split_line(fields[0].text(), ',');
        const Value what = split_line(fields[3].text(), ',');
        const auto part = [&](const Value& parts, std::size_t index, const char* name) {
            static const Value absent;
            return Field(index < parts.list().size() ? parts.list()[index] : absent, name, origin);
        };
        SpawnLine spawn{origin, part(place, 0, "the map").text(), {}};
        std::array<int, 2> at{};
        part(place, 1, "x").read(at[0], 0, max_map_side);
        part(place, 2, "y").read(at[1], 0, max_map_side);
        spawn.at = cell_at(at[0], at[1]);
        part(place, 3, "xs").read(spawn.spread_x, -1, max_map_side);
        part(place, 4, "ys").read(spawn.spread_y, -1, max_map_side);
        spawn.monster = monster_named(part(what, 0, "the monster"));
        spawn.count = part(what, 1, "the count").number(0, max_actors);
        part(what, 2, "the delay").read(spawn.delay_ms, 0, Field::largest / 2);
        part(what, 3, "the variance").read(spawn.variance_ms, 0, Field::largest / 2);
        if (fields[2].text().find(',') != std::string::npos) {
            reading_.diagnostics.warn("spawns set a level, which is ignored", origin,
                                      "the level after the monster's name is ignored. Give the monster its own row.");
        }
        reading_.data.spawns.push_back(std::move(spawn));
    }

    [[nodiscard]] int monster_named(const Field& name) const {
        if (const auto found = ids_.find(lower_case(name.text())); found != ids_.end()) return found->second;
        if (!parse_integer(name.text())) name.refuse(fmt::format("'{}' is not in mob_db. Correct it.", name.text()));
        return owners_of_row(reading_.data, name.number(), name.origin()).front()->id;
    }

    Reading& reading_;
    std::map<std::string, int> ids_;
};

/// Follows a list of scripts, and the lists that it names. Hercules writes `"FILE",` and `@include "LIST"`, and rAthena
/// writes `npc: FILE` and `import: LIST`.
void follow_script_list(Reading& reading, const std::string& list, std::set<std::string>& seen,
                        std::vector<std::string>& scripts, int depth) {
    ServerFile file = reading.files.text(list);
    blank_comments_and_code(file.bytes, file.origin);
    bool is_removing = false;
    each_line(file.bytes, file.origin, [&](std::string_view line, const Origin& origin) {
        is_removing = is_removing || line.starts_with("npc_removed_list");
        const std::size_t start = line.find("npc/");
        if (start == std::string_view::npos) return;
        const std::string name(line.substr(start, line.find_first_of("\",", start) - start));
        if (is_removing || line.starts_with("delnpc")) return static_cast<void>(std::erase(scripts, name));
        if (!seen.insert(name).second) return;
        if (!reading.files.has(name)) {
            reading.diagnostics.warn("listed scripts are missing", origin,
                                     name + " is missing, so its spawns are left out.");
        } else if (!name.ends_with(".conf")) {
            scripts.push_back(name);
        } else {
            if (depth == max_chain) fail(origin, fmt::format("lists name each other more than {} deep", max_chain));
            follow_script_list(reading, name, seen, scripts, depth + 1);
        }
    });
}

std::vector<std::string> scripts_to_read(Reading& reading) {
    for (const char* list : {"npc/pre-re/scripts_main.conf", "npc/pre-re/scripts_monsters.conf"}) {
        if (!reading.files.has(list)) continue;
        std::set<std::string> seen{list};
        std::vector<std::string> scripts;
        follow_script_list(reading, list, seen, scripts, 0);
        return scripts;
    }
    std::vector<std::string> scripts = reading.files.text_files_under("npc/pre-re/mobs");
    for (std::string& name : reading.files.text_files_under("npc/mobs")) scripts.push_back(std::move(name));
    return scripts;
}

} // namespace

void read_spawns(Reading& reading) {
    SpawnReader reader(reading);
    for (const std::string& name : scripts_to_read(reading))
        reading.diagnostics.attempt([&] { reader.read_script(name); });
}

} // namespace npcsim::importing
