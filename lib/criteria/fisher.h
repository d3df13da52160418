#pragma once

#include <vector>

#include "lib/criteria/class_counts.h"
#include "lib/search/concepts.h"

namespace sentei {

/// Fisher's two-sided exact test of a pattern against two classes.
class FisherTest {
 public:
  /// Throws `Error` unless there are exactly two classes. Borrows the counter, in whose unit all
  /// counts here are.
  explicit FisherTest(const ClassCounter& counter);

  [[nodiscard]] const ClassCounter& counter() const { return counter_; }
  /// The pattern's counts, held to the sizes of the classes.
  [[nodiscard]] ClassCounts count(Evidence& evidence) const;
  /// The least support with which a pattern could have this count.
  [[nodiscard]] Count support_for(Count count) const {
    return (count - 1) / counter_.most_per_record() + 1;
  }

  /// The chance of exactly this split of the pattern's count, which its p-value is never below.
  [[nodiscard]] double chance(Count first, Count second) const;
  [[nodiscard]] double p_value(Count first, Count second) const;
  /// The smallest p-value of any pattern with this count.
  [[nodiscard]] double least_p_value(Count count) const;
  /// The least support with which some pattern could reach this p-value; `kNone` if none could.
  [[nodiscard]] Count support_needed(double p_value) const;

 private:
  [[nodiscard]] double log_chance(Count first, Count second) const;

  const ClassCounter& counter_;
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
