#include "lib/criteria/fisher.h"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

#include "lib/base/errors.h"

namespace sentei {
namespace {

/// Splits whose log chances are this close count as equally likely, as in R.
constexpr double kTie = 1e-7;

}  // namespace

FisherTest::FisherTest(const ClassCounter& counter) : counter_(counter) {
  if (counter.classes().count() != 2) {
    throw Error("--significant compares two classes, and the input has " +
                std::to_string(counter.classes().count()));
  }
  for (std::size_t n = 0; n <= counter.total(); ++n) {
    log_factorials_.push_back(boost::math::lgamma(static_cast<double>(n) + 1));
  }
}

ClassCounts FisherTest::count(Evidence& evidence) const {
  ClassCounts counts = counter_.count(evidence);
  for (const ClassId id : {0, 1}) counts[id] = std::min(counts[id], counter_.size(id));
  return counts;
}

double FisherTest::log_chance(Count first, Count second) const {
  const auto log_choose = [&](Count n, Count k) {
    return log_factorials_[n] - (log_factorials_[k] + log_factorials_[n - k]);
  };
  return (log_choose(counter_.size(0), first) + log_choose(counter_.size(1), second)) -
         log_choose(counter_.total(), first + second);
}

double FisherTest::chance(Count first, Count second) const {
  return std::exp(log_chance(first, second));
}

double FisherTest::p_value(Count first, Count second) const {
  constexpr double kNegligible = 45;  // Splits e^45 times less likely add nothing to a double.
  const Count count = first + second;
  const double observed = log_chance(first, second);
  double sum = 0;
  for (Count own = count - std::min<Count>(count, counter_.size(1));
       own <= std::min<Count>(count, counter_.size(0)); ++own) {
    const double other = log_chance(own, count - own);
    if (other <= observed + kTie && other > observed - kNegligible) sum += std::exp(other);
  }
  return std::min(sum, 1.0);
}

double FisherTest::least_p_value(Count count) const {
  // The chances rise to one peak and fall, so the least likely split is at one end or at both.
  const Count most_first = std::min<Count>(count, counter_.size(0));
  const Count most_second = std::min<Count>(count, counter_.size(1));
  const double one = log_chance(most_first, count - most_first);
  const double other = log_chance(count - most_second, most_second);
  if (std::abs(one - other) > kTie) return std::exp(std::min(one, other));
  return std::min(std::exp(one) + std::exp(other), 1.0);
}

Count FisherTest::support_needed(double p_value) const {
  for (Count count = 1; count <= counter_.total(); ++count) {
    if (least_p_value(count) <= p_value) return support_for(count);
  }
  return kNone;
}

Verdict Significant::judge(const Candidate& /*candidate*/, Evidence& evidence) const {
  const ClassCounts counts = test->count(evidence);
  // A p-value includes one whole tail, and a descendant's tail is smallest when it keeps all the
  // records of one class and none of the other.
  if (std::min(test->chance(counts[0], 0), test->chance(0, counts[1])) > level)
    return Verdict::kPrune;
  const bool significant =
      test->chance(counts[0], counts[1]) <= level && test->p_value(counts[0], counts[1]) <= level;
  return significant ? Verdict::kReport : Verdict::kDescend;
}

}  // namespace sentei
