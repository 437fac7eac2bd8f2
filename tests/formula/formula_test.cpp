#include "formula/compiler.hpp"
#include "formula/evaluator.hpp"
#include "formula/specialiser.hpp"

#include "core/dice.hpp"
#include "settings/formula_errors.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <functional>

namespace npcsim::testing::formula_test {
namespace {

/// The inputs `a`, `b`, `c` and `攻击`, the word `element`, the clock `time_ms`, two lookups, and some named parts.
struct Bench : Scope, PlainInputs {
    std::vector<std::string> inputs{"a", "b", "c", "攻击", "element", "time_ms"};
    std::vector<Real> values{7, 2, 0, 30, word_value("fire"), 500};
    std::vector<std::string> elements{"fire", "water"};
    std::map<std::string, std::string> parts{
        {"half", "a / 2"}, {"luck", "rand(1, 1000000)"}, {"ping", "pong"}, {"pong", "ping + 1"}, {"slip", "1 +"}};
    LookupTable curve{"curve", {{1, 10, 20}, {"1", "10", "20"}}, {}, {100, 1000, 3000}, {}};
    std::vector<std::pair<Real, Real>> clock_limits;
    int reads = 0;

    std::optional<Symbol> find(const std::string& name) override {
        if (parts.contains(name)) return Symbol{.kind = Symbol::Kind::part, .text = parts[name]};
        const auto index = static_cast<std::uint32_t>(std::find(inputs.begin(), inputs.end(), name) - inputs.begin());
        if (index == inputs.size()) return std::nullopt;
        return Symbol{name == "time_ms" ? Symbol::Kind::clock : Symbol::Kind::input,
                      {.index = index},
                      name == "element",
                      name == "element" ? &elements : nullptr};
    }
    std::vector<std::string> names_like(const std::string&) override { return inputs; }
    const LookupTable* find_table(const std::string& name) override { return name == "curve" ? &curve : nullptr; }
    std::vector<std::string> table_names() override { return {"curve"}; }
    std::string why_no_dice() override { return ""; }

    Real read(FormulaInput input) {
        ++reads;
        return values[input.index];
    }
    static std::int64_t roll(std::uint32_t place, bool, std::int64_t sides) { return Rolls(place).below(sides); }
    void compare_clock(Real clock, Real limit) { clock_limits.emplace_back(clock, limit); }

    Real operator()(const std::string& text) { return evaluate(compile_formula("f", text, *this), *this); }

    std::string problem(const std::string& text) {
        try {
            const Formula formula = compile_formula("f", text, *this);
            try {
                return real_text(evaluate(formula, *this));
            } catch (const FormulaFault& fault) {
                return describe(fault, {});
            }
        } catch (const FormulaError& error) {
            return describe(error);
        }
    }
};

/// A random formula as text, with its value as plain C++ works it out. The value is NaN if the formula has none.
struct Sample {
    std::string text;
    Real value = 0;
};

Real plain_floor(Real x) {
    const Real nearest = std::round(x);
    return std::abs(x - nearest) <= std::min(std::max(std::abs(x), 1.0) * 0x1p-44, 0x1p-10) ? nearest : std::floor(x);
}

Sample random_sample(Rolls& rolls, const Bench& bench, int depth) {
    if (depth == 0 || rolls.below(8) == 0) {
        const std::size_t pick = rolls.index(9);
        if (pick < 4) return {bench.inputs[pick], bench.values[pick]};
        if (pick == 4) return {"half", bench.values[0] / 2};
        const Real number = rolls.between(0, 40) / (pick == 5 ? 10.0 : 1.0);
        return {fmt::format("{}", number), number};
    }
    const Sample a = random_sample(rolls, bench, depth - 1);
    const Sample b = random_sample(rolls, bench, depth - 1);
    const Sample c = random_sample(rolls, bench, depth / 2);
    const Real x = a.value;
    const Real y = b.value;
    const Real none = std::nan("");
    const auto of_both = [&](Real value) {
        return std::isnan(x) || std::isnan(y) || !std::isfinite(value) ? none : value;
    };
    const auto truth = [&](Real value) { return std::isnan(value) ? none : Real{value != 0 ? 1.0 : 0.0}; };
    const std::vector<std::pair<const char*, Real>> forms{
        {"({0} + {1})", x + y},
        {"({0} - {1})", x - y},
        {"({0} * {1})", x * y},
        {"({0} / {1})", of_both(x / y)},
        {"({0} // {1})", of_both(plain_floor(x / y))},
        {"(-{0})", -x},
        {"({0} ^ 2)", x * x},
        {"abs({0})", std::abs(x)},
        {"sqrt({0})", std::sqrt(x)},
        {"floor({0})", plain_floor(x)},
        {"ceil({0})", -plain_floor(-x)},
        {"min({0}, {1})", of_both(std::min(x, y))},
        {"max({0}, {1})", of_both(std::max(x, y))},
        {"clamp({0}, {1}, {2})", std::isnan(c.value) ? none : of_both(std::min(std::max(x, y), c.value))},
        {"({0} < {1})", of_both(x < y ? 1 : 0)},
        {"({0} >= {1})", of_both(x >= y ? 1 : 0)},
        {"({0} == {1})", of_both(x == y ? 1 : 0)},
        {"(not {0})", 1 - truth(x)},
        {"({0} and {1})", truth(x) == 1 ? truth(y) : truth(x)},
        {"({0} or {1})", x == 0 ? truth(y) : truth(x)},
        {"if({0}, {1}, {2})", std::isnan(x) ? none
                              : x != 0      ? y
                                            : c.value}};
    const auto& [form, value] = forms[rolls.index(forms.size())];
    return {fmt::format(fmt::runtime(form), a.text, b.text, c.text), value};
}

} // namespace

TEST_CASE("formulas follow the rules of arithmetic") {
    const std::vector<std::pair<std::string, Real>> cases{{"1 + 2 * 3", 7},
                                                          {"a / b", 3.5},
                                                          {"a // b", 3},
                                                          {"-a // b", -4},
                                                          {"a % 4", 3},
                                                          {"-a % 4", 1},
                                                          {"0.3 % 0.1", 0},
                                                          {"10 - 3 - 2", 5},
                                                          {"2 ^ 3 ^ 2", 512},
                                                          {"-b ^ 2", -4},
                                                          {"b ^ -1", 0.5},
                                                          {"4 ^ 1.5", 8},
                                                          {"(0 - b) ^ 3", -8},
                                                          {"10 ^ 15", 1e15},
                                                          {"log(1) + exp(0)", 1},
                                                          {"floor(100 * 1.15)", 115},
                                                          {"ceil(100 * 1.1)", 110},
                                                          {"round(2.5) - round(-2.5)", 6},
                                                          {"round(1.005 * 100)", 101},
                                                          {"(a > b) + true", 2},
                                                          {"not a == 2 and b", 1},
                                                          {"c and 1 / c", 0},
                                                          {"a or 1 / c", 1},
                                                          {"if(c, 1 / c, 9)", 9},
                                                          {"if(1, a, 1 / 0)", 7},
                                                          {"min(a, 9, b)", 2},
                                                          {"clamp(a, 1, 5)", 5},
                                                          {"element == 'fire'", 1},
                                                          {"if(a, 'water', element) != element", 1},
                                                          {"lookup(curve, 5 * b)", 1000},
                                                          {"rand(3, 3) + rand(5, 1)", 8},
                                                          {"chance(100) - chance(0)", 1},
                                                          {"=MAX(攻击，1)×（a－b）", 150},
                                                          {"element == “fire” AND a ≥ 7", 1}};
    for (const auto& [text, value] : cases) {
        INFO(text);
        CHECK(Bench()(text) == value);
    }
}

TEST_CASE("a slip in a formula is named, with its place and what to do") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"攻击 + elemnet", "unknown name 'elemnet', at character 6. Did you mean 'element'?"},
        {"flor(a)", "unknown function 'flor', at character 1. Did you mean 'floor'?"},
        {"element == 'fier'", "unknown word 'fier', at character 12. Did you mean 'fire'?"},
        {"lookup(curv, 1)", "Did you mean 'curve'?"},
        {"lookup(curve, 1, 2)", "since it is a list"},
        {"2 * element", "a word is used as a number, at character 5"},
        {"element == 1", "a word is compared with a number"},
        {"(a + b", "this '(' is never closed, at character 1"},
        {"a + b)", "has no '('"},
        {"a +", "a value is missing, at the end"},
        {"a b", "an operator is missing before 'b'"},
        {"a = 1", "Write == to compare."},
        {"a && b", "Write 'and'"},
        {"a ** 2", "Write ^"},
        {"1 < a < 9", "cannot be chained"},
        {"2s", "'2s' is not a number"},
        {"1,200", "without thousands marks"},
        {"25%", "write 25 or 0.25"},
        {"if(a, b)", "an argument is missing, at character 8. Write if(condition, a, b)."},
        {"abs(a, b)", "too many arguments"},
        {"ping", "(ping → pong → ping)"},
        {"a + slip", "formula.slip = \"1 +\": a value is missing"},
        {std::string(40, '(') + "1" + std::string(40, ')'), "limit of 32 levels"},
        {std::string(5000, '1'), "limit of 4096 bytes"},
        {"a / c", "f = \"a / c\" divides by zero"},
        {"sqrt(-a)", "square root of -7"},
        {"log(c)", "logarithm of 0"},
        {"exp(a * 1000)", "too large"},
        {"lookup(curve, a)", "neither a cell nor a default in lookup.curve for 7"}};
    for (const auto& [text, part] : cases) CHECK_SAYS(Bench().problem(text), part);
}

TEST_CASE("a lookup can step or draw a line between its rows") {
    Bench bench;
    bench.curve.between = Between::lower;
    CHECK(bench("lookup(curve, 15)") == 1000);
    bench.curve.between = Between::linear;
    CHECK(bench("lookup(curve, 15)") == 2000);
    CHECK(bench("lookup(curve, c) + lookup(curve, 99)") == 3100);
}

TEST_CASE("constants are folded, and a named part is worked out once") {
    Bench bench;
    CHECK(compile_formula("f", "if(1 < 2, lookup(curve, 10) * 2, a) + (0 and b)", bench).constant() == 2000);
    CHECK(bench("half + half * half") == 15.75);
    CHECK(bench.reads == 1);
}

TEST_CASE("each place that rolls has its own dice, and the readers of a part share its dice") {
    Bench bench;
    CHECK(bench("rand(1, 1000000) - rand(1, 1000000)") != 0);
    CHECK(bench("luck") == evaluate(compile_formula("g", "0 * rand(1, 2) + luck", bench), bench));
}

TEST_CASE("a comparison with a clock reports its limit") {
    Bench bench;
    CHECK(bench("time_ms >= 100 * a or 900 < time_ms or time_ms % 7 == 0") == 0);
    CHECK(bench.clock_limits == std::vector<std::pair<Real, Real>>{{500, 700}, {500, 900}});
}

TEST_CASE("the workings show a formula with its values") {
    Bench bench;
    const WordTexts texts{{name_of("fire"), "fire"}};
    Workings workings(texts);
    evaluate(compile_formula("f", "half * if(element == 'fire', b, c)", bench), bench, &workings);
    REQUIRE(workings.lines.size() == 2);
    CHECK(workings.lines[0].second == "formula.half = a / 2 gives 3.5, with a 7");
    CHECK(workings.lines[1].second ==
          "f = half * if(element == 'fire', b, c) gives 7, with half 3.5, element 'fire', b 2");
}

TEST_CASE("the evaluator agrees with plain C++ on random formulas") {
    Bench bench;
    int with_value = 0;
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        Rolls rolls(mix(seed));
        const Sample sample = random_sample(rolls, bench, 4);
        INFO(sample.text);
        if (std::isnan(sample.value)) REQUIRE_THROWS_AS(bench(sample.text), FormulaFault);
        else REQUIRE(bench(sample.text) == sample.value);
        with_value += std::isnan(sample.value) ? 0 : 1;
    }
    CHECK(with_value > 2000);
}

TEST_CASE("a specialised formula agrees with plain C++, and reads only what was not known") {
    Bench bench;
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        Rolls rolls(mix(seed));
        const Sample sample = random_sample(rolls, bench, 4);
        const auto is_known = [&](FormulaInput input) { return (seed >> input.index & 1) != 0; };
        INFO(sample.text << ", known inputs " << seed % 16);
        const Formula shorter = specialise(compile_formula("f", sample.text, bench), [&](FormulaInput input) {
            return is_known(input) ? std::optional(bench.values[input.index]) : std::nullopt;
        });
        shorter.each_input([&](FormulaInput input) { REQUIRE_FALSE(is_known(input)); });
        if (std::isnan(sample.value)) REQUIRE_THROWS_AS(evaluate(shorter, bench), FormulaFault);
        else REQUIRE(evaluate(shorter, bench) == sample.value);
    }
}

TEST_CASE("specialising folds lookups and parts, and keeps the dice") {
    Bench bench;
    const auto with_a_known = [&](const std::string& text) {
        return specialise(compile_formula("f", text, bench),
                          [](FormulaInput input) { return input.index == 0 ? std::optional(7.0) : std::nullopt; });
    };
    CHECK(with_a_known("lookup(curve, a + 3) + half").constant() == 1003.5);
    for (const std::string text : {"if(a > 9, rand(1, 9), 0) + luck + rand(a, 999999) + chance(a * 7)", "time_ms > a"})
        CHECK(evaluate(with_a_known(text), bench) == bench(text));
    CHECK_THROWS_AS(evaluate(with_a_known("lookup(curve, a)"), bench), FormulaFault);
}

TEST_CASE("powers, logarithms and exponentials are within one bit of the C library's") {
    const auto bits_apart = [](Real a, Real b) {
        return std::abs(std::bit_cast<std::int64_t>(a) - std::bit_cast<std::int64_t>(b));
    };
    Rolls rolls(1);
    for (int i = 0; i < 5000; ++i) {
        const Real x = to_real(rolls.between(1, 100'000'000)) / 10'000;
        const Real y = to_real(rolls.between(-300'000, 300'000)) / 10'000;
        INFO(x << ' ' << y);
        REQUIRE(bits_apart(power(x, y), std::pow(x, y)) <= 1);
        REQUIRE(bits_apart(logarithm(x), std::log(x)) <= 1);
        REQUIRE(bits_apart(exponential(y), std::exp(y)) <= 1);
    }
    CHECK(std::abs(cosine_of_degrees(60) - 0.5) < 1e-14);
    CHECK(std::abs(cosine_of_degrees(180) + 1) < 1e-14);
}

} // namespace npcsim::testing::formula_test
