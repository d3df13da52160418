#include "lib/criteria/rate_tests.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace sentei {
namespace {

/// Some units of one class that have the same rate.
struct RateGroup {
  double rate;
  double units;
  bool is_favoured;
};

/// A logistic regression of class on rate, at one intercept and slope.
struct RateRegression {
  RateRegression(const std::vector<RateGroup>& groups, double at_intercept, double at_slope)
      : intercept(at_intercept), slope(at_slope) {
    std::array<double, 2> gradient{};
    std::array<double, 3> curvature{1e-12, 0, 1e-12};
    for (const auto& [rate, units, is_favoured] : groups) {
      const double logit = intercept + slope * rate;
      const double against = is_favoured ? -logit : logit;
      log_likelihood -= units * (std::max(against, 0.0) + std::log1p(std::exp(-std::abs(logit))));
      const double chance = 1 / (1 + std::exp(-logit));
      const double residual = units * ((is_favoured ? 1 : 0) - chance);
      const double weight = units * chance * (1 - chance);
      gradient = {gradient[0] + residual, gradient[1] + residual * rate};
      curvature = {curvature[0] + weight, curvature[1] + weight * rate,
                   curvature[2] + weight * rate * rate};
    }
    const double determinant = curvature[0] * curvature[2] - curvature[1] * curvature[1];
    newton = {(curvature[2] * gradient[0] - curvature[1] * gradient[1]) / determinant,
              (curvature[0] * gradient[1] - curvature[1] * gradient[0]) / determinant};
    size_variance = curvature[0];
    sum_variance = std::max(determinant, 0.0) / curvature[0];
  }

  double intercept;
  double slope;
  double log_likelihood = 0;
  std::array<double, 2> newton{};  ///< The step towards the best fit.
  /// If the fit dealt out the classes: the variance of the favoured class's size, and at a fixed
  /// size that of the sum of its rates.
  double size_variance = 0;
  double sum_variance = 0;
};

RateRegression best_regression(const std::vector<RateGroup>& groups, RateRegression fit) {
  constexpr int kMostTries = 100;
  constexpr double kSettled = 1e-6;
  double stride = 1;
  for (int tries = 0; tries < kMostTries; ++tries) {
    const RateRegression next(groups, fit.intercept + stride * fit.newton[0],
                              fit.slope + stride * fit.newton[1]);
    const double gain = next.log_likelihood - fit.log_likelihood;
    if (gain > 0) fit = next;
    if (std::abs(gain) < kSettled) break;
    stride = gain > 0 ? 1 : stride / 2;
  }
  return fit;
}

/// The likelihood ratio bounds one tail, and only if the classes' sizes are free. Among many units
/// it has room to spare for both faults. Where the rates all but separate the classes it has none,
/// and must be multiplied by this. A shuffle that separates them wholly then gets its exact chance.
double shortfall(const RateRegression& flat, const RateRegression& best) {
  constexpr double kTurn = 2 * std::numbers::pi;
  const double for_sizes =
      std::sqrt((1 + kTurn * flat.size_variance) / (1 + kTurn * best.size_variance));
  // A smooth tail would leave twice this room, but a few units make a tail of coarse steps.
  const double room = std::max(best.slope * std::sqrt(kTurn * best.sum_variance) / 2, 1.0);
  return std::max(2 * for_sizes / room, 1.0);
}

}  // namespace

double dispersion(const ClassRates& classes, const RateProfile& profile) {
  double pearson = 0;
  double freedom = 0;
  for (const ClassId id : {0, 1}) {
    const auto& [count, length, units] = classes[id];
    if (count == 0) continue;
    pearson += profile.squares(id) * length / count - count;
    freedom += units - 1;
  }
  return std::max(pearson / std::max(freedom, 1.0), 1.0);
}

double p_of_totals(const ClassRates& classes, double expected, double dispersion) {
  const auto term = [](double count, double mean) {
    return count == 0 ? 0 : count * std::log(count / mean);
  };
  const double all = classes[0].count + classes[1].count;
  const double surprise = term(classes[0].count, expected) + term(classes[1].count, all - expected);
  return std::min(std::exp(-surprise / dispersion), 1.0);
}

double p_of_shuffling(const ClassRates& classes, double expected, const RateProfile& profile,
                      ClassId favoured) {
  // The saddlepoint of a sum over a shuffle is that of a logistic regression (Skovgaard, 1987).
  const std::array<double, 2> means{expected, classes[0].count + classes[1].count - expected};
  std::vector<RateGroup> groups;
  for (const ClassId id : {0, 1}) {
    const double usual_rate = means[id] / classes[id].length;
    groups.push_back(
        {0, classes[id].units - static_cast<double>(profile.holders(id)), id == favoured});
    for (std::size_t step = 0; step < RateProfile::kSteps; ++step) {
      if (const auto units = static_cast<double>(profile.units_at(id, step)); units > 0)
        groups.push_back({RateProfile::rate_at(step) / usual_rate, units, id == favoured});
    }
  }
  const RateRegression flat(groups, std::log(classes[favoured].units / classes[1 - favoured].units),
                            0);
  const RateRegression best = best_regression(groups, flat);
  if (best.slope <= 0) return 1;
  return std::min(shortfall(flat, best) * std::exp(flat.log_likelihood - best.log_likelihood), 1.0);
}

}  // namespace sentei
