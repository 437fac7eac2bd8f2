#include "formats/tables/number_formats.hpp"

#include "settings/numbers.hpp"

#include <algorithm>

namespace npcsim {

NumberStyle style_of_code(std::string_view code) {
    if (lower_case(code) == "general") return NumberStyle::plain;
    for (std::size_t i = 0; i < code.size(); ++i) {
        const char c = code[i];
        if (c == '"' || c == '[') i = std::min(code.find(c == '"' ? '"' : ']', i + 1), code.size());
        else if (c == '\\' || c == '_' || c == '*') ++i;
        else if (c == '%') return NumberStyle::percent;
        else if (std::string_view("ymdhsYMDHS").find(c) != std::string_view::npos) return NumberStyle::date;
    }
    return NumberStyle::plain;
}

NumberStyle style_of_built_in(int id) {
    if (id == 9 || id == 10) return NumberStyle::percent;
    const bool is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
                         (id >= 50 && id <= 58); // these include the East Asian date formats
    return is_date ? NumberStyle::date : NumberStyle::plain;
}

} // namespace npcsim
