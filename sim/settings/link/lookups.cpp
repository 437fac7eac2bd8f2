#include "settings/link/builder.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

Real label_value(const std::string& text) {
    const std::optional<Decimal> number = parse_decimal(text);
    return number ? to_real(number->digits) / to_real(number->divisor) : word_value(text);
}

LookupTable::Axis axis_of(const Builder& builder, const Lookup& lookup, const std::set<std::string>& texts) {
    std::map<Real, std::string> by_value;
    LookupTable::Axis axis;
    for (const std::string& text : texts) {
        const auto [first, is_new] = by_value.try_emplace(label_value(text), text);
        if (!is_new)
            builder.error(
                lookup, "rows",
                fmt::format("has the labels '{}' and '{}', which count as one. Keep one.", first->second, text));
        if (name_of_word(first->first) == Name::none) continue;
        axis.has_words = true;
        builder.content.names.try_emplace(name_of(text), text);
    }
    for (auto& [value, text] : by_value) {
        axis.labels.push_back(value);
        axis.texts.push_back(std::move(text));
    }
    return axis;
}

} // namespace

void link_lookup(const Builder& builder, Lookup& lookup) {
    LookupTable& table = lookup.table;
    table.name = lookup.row;
    table.fallback = lookup.fallback;
    table.between = lookup.between;
    const Value& written = builder.row_of(lookup).value("rows");
    if (written.is_null() || written.object().empty())
        return builder.error(lookup, "rows", "is missing. Give the lookup rows, or a file.");

    std::set<std::string> rows;
    std::set<std::string> columns;
    for (const auto& [label, row] : written.object()) {
        if (row.is_number() != written.object().front().value.is_number())
            return builder.error(
                lookup, "rows",
                fmt::format("mixes numbers and rows of numbers, at '{}'. Make it a list or a grid.", label));
        rows.insert(label);
        for (const auto& [column, cell] : row.is_number() ? Value::Object{} : row.object()) columns.insert(column);
    }
    const std::size_t width = std::max<std::size_t>(columns.size(), 1);
    if (rows.size() * width > max_lookup_cells)
        return builder.error(lookup, "rows", fmt::format("is over the limit of {} cells. Split it.", max_lookup_cells));

    table.rows = axis_of(builder, lookup, rows);
    table.columns = axis_of(builder, lookup, columns);
    table.cells.resize(rows.size() * width);
    for (const auto& [label, row] : written.object()) {
        const std::size_t first =
            table.rows.place_of(label_value(label)) * std::max<std::size_t>(table.columns.labels.size(), 1);
        if (row.is_number()) table.cells[first] = row.number();
        for (const auto& [column, cell] : row.is_number() ? Value::Object{} : row.object())
            table.cells[first + table.columns.place_of(label_value(column))] = cell.number();
    }
    if (table.between != Between::none && table.rows.has_words)
        builder.error(lookup, "between", "needs rows that are labelled with numbers. Remove it.");
}

} // namespace npcsim
