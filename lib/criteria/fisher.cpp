#include "lib/criteria/fisher.h"

#include <algorithm>
#include <cmath>

#include "lib/criteria/length_odds.h"
#include "lib/criteria/log_factorials.h"

namespace sentei {
namespace {

/// Splits whose log chances are this close count as equally likely, as in R.
constexpr double kTie = 1e-7;

}  // namespace

FisherTest::FisherTest(Count first_size, Count second_size)
    : sizes_{first_size, second_size}, log_factorials_(log_factorials_up_to(total())) {}

double FisherTest::log_chance(Count first, Count second) const {
  const auto log_choose = [&](Count n, Count k) {
    return log_factorials_[n] - (log_factorials_[k] + log_factorials_[n - k]);
  };
  return (log_choose(size(0), first) + log_choose(size(1), second)) -
         log_choose(total(), first + second);
}

double FisherTest::chance(Count first, Count second) const {
  return std::exp(log_chance(first, second));
}

double FisherTest::p_value(Count first, Count second, double log_odds) const {
  constexpr double kNegligible = 45;  // Splits e^45 times less likely add nothing to a double.
  const Count holders = first + second;
  const Count least = holders - std::min(holders, size(1));
  const Count most = std::min(holders, size(0));
  const auto log_weight = [&](Count own) {
    return log_chance(own, holders - own) + log_odds * own;
  };
  const auto usual = static_cast<Count>(expected_holders(holders, size(0), size(1), log_odds));
  const double peak = log_weight(std::clamp(usual, least, most));
  const double observed = log_weight(first);
  double all = 0;
  double as_unlikely = 0;
  for (Count own = least; own <= most; ++own) {
    const double other = log_weight(own);
    if (other > peak - kNegligible) all += std::exp(other - peak);
    if (other <= observed + kTie && other > observed - kNegligible)
      as_unlikely += std::exp(other - peak);
  }
  return std::min(as_unlikely / all, 1.0);
}

double FisherTest::least_p_value(Count holders) const {
  // The chances rise to one peak and fall, so the least likely split is at one end or at both.
  const Count most_first = std::min(holders, size(0));
  const Count most_second = std::min(holders, size(1));
  const double one = log_chance(most_first, holders - most_first);
  const double other = log_chance(holders - most_second, most_second);
  if (std::abs(one - other) > kTie) return std::exp(std::min(one, other));
  return std::min(std::exp(one) + std::exp(other), 1.0);
}

}  // namespace sentei
