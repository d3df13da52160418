#pragma once

#include <vector>

#include "lib/criteria/class_counts.h"
#include "lib/search/concepts.h"

namespace sentei {

/// Fisher's two-sided exact test of a pattern against two classes.
class FisherTest {
 public:
  /// Throws `Error` unless there are exactly two classes, which are borrowed.
  explicit FisherTest(const Classes& classes);

  [[nodiscard]] const Classes& classes() const { return classes_; }

  /// The chance of exactly this split of the pattern's records, which its p-value is never below.
  [[nodiscard]] double chance(Count first, Count second) const;
  [[nodiscard]] double p_value(Count first, Count second) const;
  /// The smallest p-value of any pattern with this support.
  [[nodiscard]] double least_p_value(Count support) const;
  /// The least support with which some pattern could reach this p-value; `kNone` if none could.
  [[nodiscard]] Count support_needed(double p_value) const;

 private:
  [[nodiscard]] double log_chance(Count first, Count second) const;

  const Classes& classes_;
  std::vector<double> log_factorials_;
};

/// A greatest p-value.
struct Significant {
  const FisherTest* test;
  double level;

  [[nodiscard]] Count min_support() const { return test->support_needed(level); }
  [[nodiscard]] Verdict judge(const Candidate& candidate, Evidence& evidence) const;
};

static_assert(Criterion<Significant>);

}  // namespace sentei
