#include "formula/evaluator.hpp"

namespace npcsim {

void fail_operation(const Routine& routine, Op op, Real a, Real b) {
    if (divides(op)) throw FormulaFault{&routine, "divides by zero"};
    if (op == Op::sqrt && a < 0) throw FormulaFault{&routine, "takes the square root of " + real_text(a)};
    if (op == Op::log && a <= 0) throw FormulaFault{&routine, "takes the logarithm of " + real_text(a)};
    if (op == Op::power && a <= 0)
        throw FormulaFault{&routine, "raises " + real_text(a) + " to the power of " + real_text(b)};
    throw FormulaFault{&routine, "comes to a number that is too large"};
}

void fail_lookup(const Routine& routine, const LookupTable& table, Real row, Real column) {
    throw FormulaFault{&routine, "finds neither a cell nor a default in lookup." + table.name + " for",
                       table.is_grid() ? std::vector{row, column} : std::vector{row}};
}

} // namespace npcsim
