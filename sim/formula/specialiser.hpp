#pragma once

#include "formula/formula.hpp"

#include <functional>

namespace npcsim {

/// The value of an input, if it is known beforehand.
using KnownInputs = std::function<std::optional<Real>(FormulaInput)>;

/// A shorter formula in which all that follows from the known inputs is already worked out.
///
/// The invariant: for those inputs it gives the same bits and rolls the same dice as the original, and has a fault
/// where that has one. It has no texts to explain or to name a fault by, and reports no comparisons with clocks.
Formula specialise(const Formula& formula, const KnownInputs& known);

} // namespace npcsim
