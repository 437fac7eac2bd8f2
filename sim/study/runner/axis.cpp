#include "study/runner/axis.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "formats/io/toml.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

namespace npcsim {
namespace {

/// Splits at the commas that are not in brackets or quotes.
Value::List split_values(std::string_view text) {
    Value::List values;
    int depth = 0;
    bool in_quotes = false;
    for (std::size_t start = 0, i = 0; i <= text.size(); ++i) {
        const char c = i < text.size() ? text[i] : ',';
        in_quotes = in_quotes != (c == '"' || c == '\'');
        depth += static_cast<int>(c == '[' || c == '{') - static_cast<int>(c == ']' || c == '}');
        if (i < text.size() && (c != ',' || depth > 0 || in_quotes)) continue;
        const std::string_view one = trimmed(text.substr(start, i - start));
        values.push_back(parse_integer(one) ? Value(*parse_integer(one)) : Value(one));
        start = i + 1;
    }
    return values;
}

std::optional<Axis::Span> parse_span(std::string_view text) {
    const std::size_t dots = text.find("..");
    const std::size_t colon = std::min(text.find(':', dots), text.size());
    const bool has_step = colon < text.size();
    const std::array written{text.substr(0, dots), text.substr(dots + 2, colon - dots - 2),
                             has_step ? text.substr(colon + 1) : "0"};
    Axis::Span span;
    span.is_time = !parse_decimal(trimmed(written[1]));
    std::array<Decimal, 3> numbers;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::optional<Millis> time = parse_duration(written[i]);
        const std::optional<Decimal> number = !span.is_time ? parse_decimal(trimmed(written[i]))
                                              : time        ? std::optional(Decimal{time->n, 1})
                                                            : std::nullopt;
        if (!number || std::abs(number->digits) > 1'000'000'000'000 || number->divisor > 1'000'000) return std::nullopt;
        numbers[i] = *number;
        span.divisor = std::max(span.divisor, number->divisor);
    }
    const auto scaled = [&](const Decimal& number) { return number.digits * (span.divisor / number.divisor); };
    std::tie(span.low, span.high, span.step) = std::tuple(scaled(numbers[0]), scaled(numbers[1]), scaled(numbers[2]));
    return span.low <= span.high && (!has_step || span.step > 0) ? std::optional(span) : std::nullopt;
}

[[noreturn]] void refuse_size() {
    throw InputError(
        fmt::format("--vary gives over {} points. Use a larger step, or --one-at-a-time.", max_sweep_points));
}

} // namespace

Value Axis::Span::at(std::int64_t place) const {
    if (is_time) return format_duration(Millis{place});
    return divisor == 1 ? Value(place) : Value(static_cast<double>(place) / static_cast<double>(divisor));
}

void Axis::Span::refine_to(std::int64_t finest_divisor) {
    const std::int64_t factor = std::max<std::int64_t>(finest_divisor / divisor, 1);
    for (std::int64_t* number : {&low, &high, &step, &divisor}) *number *= factor;
}

Axis Axis::parse(const std::string& text) {
    const std::size_t equals = find_equals_sign(text);
    const std::string_view rest = equals == std::string::npos ? "" : trimmed(std::string_view(text).substr(equals + 1));
    Axis axis{std::string(trimmed(text.substr(0, equals))), {}, {}};
    const bool is_span =
        rest.find("..") != std::string_view::npos && rest.find_first_of(",/") == std::string_view::npos;
    if (is_span) axis.span = parse_span(rest);
    else axis.listed = split_values(rest);
    if (axis.key.empty() || (is_span && !axis.span) ||
        std::count(axis.listed.begin(), axis.listed.end(), Value("")) > 0)
        throw InputError(fmt::format(
            "--vary {}: expected KEY=LO..HI:STEP, with LO at most HI and STEP above 0, or KEY=a,b,c", text));
    return axis;
}

Value::List Axis::values() const {
    if (!span) return listed;
    const std::int64_t step = std::max<std::int64_t>(span->step, 1);
    if ((span->high - span->low) / step >= std::int64_t{max_sweep_points}) refuse_size();
    Value::List all;
    for (std::int64_t place = span->low; place <= span->high; place += step) all.push_back(span->at(place));
    return all;
}

std::string Axis::assignment(const Value& value) const {
    return key + '=' + (value.is<std::string>() ? value.text() : value.to_toml());
}

std::vector<Value> points_of(const std::vector<Axis>& axes, bool one_at_a_time) {
    const std::vector<Value> origin{Value::Object{}};
    std::vector<Value> points = one_at_a_time ? std::vector<Value>{} : origin;
    std::set<std::string_view> keys;
    for (const Axis& axis : axes) {
        if (!keys.insert(axis.key).second) throw InputError(fmt::format("--vary names {} twice", axis.key));
        const Value::List values = axis.values();
        for (const Value& start : one_at_a_time ? origin : std::exchange(points, {})) {
            if (points.size() + values.size() > max_sweep_points) refuse_size();
            for (const Value& value : values) points.push_back(Value(start).add(axis.key, value));
        }
    }
    return points;
}

} // namespace npcsim
