#pragma once

// A table that is built column by column, and that pandas takes over without an object for each cell.

#include "objects.hpp"

#include <deque>
#include <map>

namespace npcsim::python {

/// A column holds whole numbers or flags as they are. Anything else it holds as indices into its categories.
class Column {
public:
    /// Rows are set in rising order. A row that is skipped, or set to null, is missing.
    void set(std::size_t row, const Value& value);
    void set_number(std::size_t row, std::int64_t number);
    void set_text(std::size_t row, std::string_view text);

    /// Gives the column away as `(kind, values, missing, categories)`. The values are bytes that hold an int64 for each
    /// row, and `missing` has a byte for each.
    py::tuple take(std::size_t rows);

private:
    enum class Kind : std::uint8_t { unknown, number, flag, category };

    void store(std::size_t row, std::int64_t value);
    /// Turns the numbers or flags so far into categories, for a column that turns out to be mixed.
    void use_categories();
    std::int64_t category_of(const Value& value);

    Kind kind_ = Kind::unknown;
    std::vector<std::int64_t> values_;
    std::string missing_;
    Value::List categories_;
    std::map<std::string, std::int64_t, std::less<>> text_categories_;
    std::map<std::string, std::int64_t> other_categories_; // by their TOML
};

class Columns {
public:
    /// Adds the column if it is new. The reference stays valid.
    Column& operator[](std::string_view name);
    /// Returns the new row's index. Throws InputError, with this advice, before the table can exhaust the memory.
    std::size_t add_row(const char* advice);
    /// Gives the table away as a dict of `Column::take`, in the order in which the columns were added.
    py::dict take();

private:
    std::size_t rows_ = 0;
    std::deque<std::pair<std::string, Column>> columns_;
    std::map<std::string_view, Column*> by_name_;
};

} // namespace npcsim::python
