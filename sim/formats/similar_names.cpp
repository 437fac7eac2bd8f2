#include "formats/similar_names.hpp"

#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace npcsim {
namespace {

std::string folded_name(const std::string& name) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
    std::string result = folded ? reinterpret_cast<const char*>(folded.get()) : name;
    if (result.ends_with('.')) result.pop_back();
    return result;
}

/// The names of one kind of thing.
class Spellings {
public:
    Spellings(std::string things, Diagnostics& diagnostics) : things_(std::move(things)), diagnostics_(diagnostics) {}

    void add(const std::string& name, const Origin& origin) {
        if (parse_integer(name) || !seen_.insert(name).second) return;
        const auto [first, is_new] = by_folded_name_.try_emplace(folded_name(name), name, origin);
        if (is_new) return;
        diagnostics_.warn("names differ only in case", origin,
                          fmt::format("'{}' and '{}' ({}) differ only in case or a full stop, so they are two {}. If "
                                      "they are one, spell them alike.",
                                      name, first->second.first, first->second.second.describe(), things_));
    }

private:
    std::string things_;
    Diagnostics& diagnostics_;
    std::set<std::string_view> seen_;
    std::map<std::string, std::pair<std::string_view, Origin>> by_folded_name_;
};

} // namespace

void warn_of_similar_names(const Settings& settings, Diagnostics& diagnostics) {
    Spellings tags("tags", diagnostics);
    Spellings items("items", diagnostics);
    Spellings parties("parties", diagnostics);
    for (const Table& table : all_tables()) {
        Spellings rows(table.name == "drop" ? "drop groups" : fmt::format("rows of [{}]", table.name), diagnostics);
        for (const auto& [name, row] : settings.rows(table)) {
            rows.add(name, row.origin);
            for (const auto& [key, value, origin] : row.settings) {
                if (key->name == "party" && value.is<std::string>()) parties.add(value.text(), origin);
                if (!value.is<Value::List>() || (key->name != "tags" && key->name != "items")) continue;
                for (const Value& entry : value.list()) {
                    if (entry.is<std::string>()) tags.add(entry.text(), origin);
                    if (entry["item"].is<std::string>()) items.add(entry["item"].text(), origin.at(entry.line));
                }
            }
        }
    }
}

} // namespace npcsim
