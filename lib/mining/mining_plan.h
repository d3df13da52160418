#pragma once

#include <optional>

#include "lib/criteria/fisher.h"
#include "lib/criteria/score.h"
#include "lib/mining/mining_job.h"
#include "lib/mining/pattern_table.h"

namespace sentei {

/// A job applied to one corpus: all that does not depend on the kind of pattern.
class MiningPlan {
 public:
  /// Borrows both.
  MiningPlan(const Forest& forest, const MiningJob& job);
  MiningPlan(const MiningPlan&) = delete;
  MiningPlan& operator=(const MiningPlan&) = delete;

  [[nodiscard]] const Scope& scope() const { return scope_; }
  [[nodiscard]] const Score& score() const { return score_; }
  [[nodiscard]] const PatternTable& table() const { return table_; }
  [[nodiscard]] const std::optional<FisherTest>& test() const { return test_; }

  /// Whether support and size are all that is asked.
  [[nodiscard]] bool is_plain() const;

  /// The criteria that do not look at classes, with a floor of support. A correction for many
  /// tests counts these patterns.
  [[nodiscard]] AllOf hypotheses(Count floor) const;

  /// Those and the rest.
  [[nodiscard]] AllOf criteria(Count floor) const;

  /// The p-value to reach, once it is corrected.
  void set_level(double level) { level_ = level; }

 private:
  const Forest& forest_;
  const MiningJob& job_;
  std::optional<Classes> classes_;
  std::optional<FisherTest> test_;
  Score score_;
  PatternTable table_;
  Scope scope_;
  double level_ = 1;
};

}  // namespace sentei
