#pragma once

// Two tests of whether a pattern's rate is higher in one class. Each rests on a likelihood ratio,
// which is Chernoff's bound on the tail, and gives a cautious two-sided p-value.

#include <array>

#include "lib/criteria/rates.h"

namespace sentei {

/// What is known of one class.
struct ClassRate {
  double count;   ///< Of the pattern.
  double length;  ///< In words or records.
  double units;
};

using ClassRates = std::array<ClassRate, 2>;

/// How many times more the pattern's counts vary from unit to unit within a class than those of
/// independent events would. It is Pearson's estimate, and at least 1.
[[nodiscard]] double dispersion(const ClassRates& classes, const RateProfile& profile);

/// Tests the total counts against the first class's `expected` count. Dividing by the dispersion
/// allows for bursts (Rao and Scott, 1992). This test weighs each unit by its length.
[[nodiscard]] double p_of_totals(const ClassRates& classes, double expected, double dispersion);

/// Tests whether the units with the higher rates belong to `favoured` more than a shuffle of the
/// units would have it, after each class's rates are divided by what its `expected` count implies.
/// This test weighs all units alike (Lijffijt et al., 2016), and assumes no distribution.
[[nodiscard]] double p_of_shuffling(const ClassRates& classes, double expected,
                                    const RateProfile& profile, ClassId favoured);

}  // namespace sentei
