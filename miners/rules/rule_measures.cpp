#include "miners/rules/rule_measures.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "lib/criteria/log_factorials.h"

namespace sentei {

const std::vector<std::string>& rule_measures() {
  static const std::vector<std::string> names{"support",  "confidence", "lift",
                                              "leverage", "conviction", "p"};
  return names;
}

RuleScorer::RuleScorer(Count records, std::size_t items, bool sequential)
    : records_(records), items_(static_cast<Count>(items)), sequential_(sequential) {
  log_factorials_ = log_factorials_up_to(std::max(records_, items_));
}

double RuleScorer::score(RuleMeasure measure, const RuleCounts& rule) const {
  // Each is one division of whole numbers, so a rule that meets a threshold exactly passes it.
  const double both = rule.both;
  const double antecedent = rule.antecedent;
  const double consequent = rule.consequent;
  const double records = records_;
  switch (measure) {
    case RuleMeasure::kSupport: return both;
    case RuleMeasure::kConfidence: return both / antecedent;
    case RuleMeasure::kLift: return both * records / (antecedent * consequent);
    case RuleMeasure::kLeverage:
      return (both * records - antecedent * consequent) / (records * records);
    case RuleMeasure::kConviction:
      return both == antecedent
                 ? std::numeric_limits<double>::infinity()
                 : antecedent * (records - consequent) / (records * (antecedent - both));
    case RuleMeasure::kSurprise: break;
  }
  return surprise(rule);
}

double RuleScorer::best_score(RuleMeasure measure, Count least, Count most) const {
  // At best each side occurs only with the other. A measure of such a rule either runs one way with
  // its support, or peaks at half of the records.
  double best = -std::numeric_limits<double>::infinity();
  for (const Count support : {least, std::clamp(records_ / 2, least, most), most})
    best = std::max(best, score(measure, {support, support, support, 2}));
  return best;
}

/// The threshold of support picks rules for the very count that is tested, so correcting for those
/// that pass it would be too little. This counts all that the frequent items could make, and gives
/// each size half as much of the error rate as the one before (after Webb, 2008).
double RuleScorer::log_correction(std::size_t size) const {
  const auto items = static_cast<double>(size);
  const double log_share = (items - 1) * std::numbers::ln2;
  // A sequence is cut in one of its gaps, and each other gap may or may not part two events.
  if (sequential_) {
    return log_share + items * std::log(items_) + std::log(items - 1) +
           (items - 2) * std::numbers::ln2;
  }
  const Count chosen = std::min(static_cast<Count>(size), items_);
  return log_share + log_choose(items_, chosen) + std::log(std::exp2(items) - 2);
}

/// Fisher's exact test, on the side of attraction.
double RuleScorer::surprise(const RuleCounts& rule) const {
  constexpr double kNegligible = 1e-17;
  // A rule and its converse must come to the same bits, or they would not tie.
  const auto [fewer, more] = std::minmax(rule.antecedent, rule.consequent);
  // Up to the expected count the p-value is about a half or more, which any correction makes 1.
  if (std::uint64_t{rule.both} * records_ <= std::uint64_t{fewer} * more) return 0;
  const double log_first = log_correction(rule.size) + log_choose(more, rule.both) +
                           log_choose(records_ - more, fewer - rule.both) -
                           log_choose(records_, fewer);
  if (log_first >= 0) return 0;

  double sum = 1;
  double term = 1;
  for (Count both = rule.both; both < fewer && term > kNegligible; ++both) {
    const double neither = static_cast<double>(records_ - more) - (fewer - both);
    term *= static_cast<double>(fewer - both) * (more - both) / ((both + 1.0) * (neither + 1));
    sum += term;
  }
  return std::max(0.0, -log_first - std::log(sum));
}

}  // namespace sentei
