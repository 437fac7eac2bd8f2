#include "field_report.hpp"

#include "settings/numbers.hpp"
#include "terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

Value id_value(ActorId id) { return id == ActorId::none ? Value() : Value(number_of(id)); }

} // namespace

void print_fields(const std::vector<FieldDifference>& fields, const std::string& a_heading,
                  const std::string& b_heading) {
    constexpr std::size_t most_shown = 12;
    TextTable table({"Scene", "Actor", "Field", a_heading, b_heading});
    for (std::size_t i = 0; i < std::min(fields.size(), most_shown); ++i) {
        table.add({fields[i].scene, cell_text(id_value(fields[i].id)), fields[i].field, cell_text(fields[i].a),
                   cell_text(fields[i].b)});
    }
    table.print("  ");
    if (fields.size() > most_shown)
        print_line(
            fmt::format("  and {} more; --json has them all", grouped(std::ssize(fields) - std::int64_t{most_shown})));
}

Value fields_tree(const std::vector<FieldDifference>& fields) {
    Value::List list;
    for (const FieldDifference& one : fields) {
        list.emplace_back(Value::Object{
            {"scene", one.scene}, {"id", id_value(one.id)}, {"field", one.field}, {"a", one.a}, {"b", one.b}});
    }
    return list;
}

std::string cell_text(const Value& value) {
    if (value.is_null()) return "-";
    return value.is<std::string>() ? value.text() : value.to_toml();
}

std::string tick_text(Tick tick, const Value& settings) {
    return fmt::format("tick {} ({})", tick.n,
                       format_duration(Millis{scale(tick.n, settings["tick_ms"].integer(), 1)}));
}

} // namespace npcsim::cli
