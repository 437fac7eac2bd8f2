#include "columns.hpp"

#include "core/error.hpp"
#include "core/words.hpp"
#include "formats/output/wording.hpp"

#include <fmt/format.h>

#include <array>

namespace npcsim::python {

void Column::store(std::size_t row, std::int64_t value) {
    if (values_.size() < row) {
        values_.resize(row);
        missing_.resize(row, 1);
    }
    values_.push_back(value);
    missing_.push_back(0);
}

void Column::set_number(std::size_t row, std::int64_t number) {
    if (kind_ == Kind::number) store(row, number);
    else set(row, number);
}

void Column::set_text(std::size_t row, std::string_view text) {
    const auto found = text_categories_.find(text);
    if (found != text_categories_.end()) store(row, found->second);
    else set(row, text);
}

void Column::set(std::size_t row, const Value& value) {
    if (value.is_null()) return;
    const Kind kind = value.is<std::int64_t>() ? Kind::number : value.is<bool>() ? Kind::flag : Kind::category;
    if (kind_ == Kind::unknown) kind_ = kind;
    if (kind_ != kind && kind_ != Kind::category) use_categories();
    if (kind_ == Kind::category) store(row, category_of(value));
    else store(row, kind == Kind::number ? value.integer() : static_cast<std::int64_t>(value.flag()));
}

void Column::use_categories() {
    for (std::size_t row = 0; row < values_.size(); ++row) {
        if (missing_[row] == 0)
            values_[row] = category_of(kind_ == Kind::flag ? Value(values_[row] != 0) : Value(values_[row]));
    }
    kind_ = Kind::category;
}

std::int64_t Column::category_of(const Value& value) {
    const std::int64_t next = std::ssize(categories_);
    const std::int64_t index = value.is<std::string>()
                                   ? text_categories_.try_emplace(value.text(), next).first->second
                                   : other_categories_.try_emplace(value.to_toml(), next).first->second;
    if (index == next) categories_.push_back(value);
    return index;
}

py::tuple Column::take(std::size_t rows) {
    constexpr std::array kinds{"number", "number", "flag", "category"};
    Column taken = std::exchange(*this, {});
    taken.values_.resize(rows);
    taken.missing_.resize(rows, 1);
    const auto* values = reinterpret_cast<const char*>(taken.values_.data());
    return py::make_tuple(kinds.at(index_of(taken.kind_)), py::bytearray(values, rows * sizeof(std::int64_t)),
                          py::bytearray(taken.missing_), python_object(std::move(taken.categories_)));
}

Column& Columns::operator[](std::string_view name) {
    if (const auto found = by_name_.find(name); found != by_name_.end()) return *found->second;
    auto& [stored_name, column] = columns_.emplace_back(name, Column());
    by_name_[stored_name] = &column;
    return column;
}

std::size_t Columns::add_row(const char* advice) {
    constexpr std::int64_t max_cells = 300'000'000; // about 3 GB
    if (rows_ * by_name_.size() >= max_cells)
        throw InputError(fmt::format("the frame would have over {} cells. {}", grouped(max_cells), advice));
    return rows_++;
}

py::dict Columns::take() {
    py::dict table;
    for (auto& [name, column] : columns_) table[python_text(name)] = column.take(rows_);
    return table;
}

} // namespace npcsim::python
