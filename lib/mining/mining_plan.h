#pragma once

#include "lib/mining/mining_job.h"
#include "lib/mining/pattern_table.h"

namespace sentei {

/// A job applied to one corpus: all that does not depend on the kind of pattern.
class MiningPlan {
 public:
  /// Borrows the forest and the job. See `Measures` for `whole`.
  MiningPlan(const Forest& forest, View view, const MiningJob& job,
             const WholeCorpus* whole = nullptr);
  MiningPlan(const MiningPlan&) = delete;
  MiningPlan& operator=(const MiningPlan&) = delete;

  [[nodiscard]] const PatternLimits& scope() const { return scope_; }
  [[nodiscard]] const Measures& measures() const { return measures_; }
  [[nodiscard]] const PatternTable& table() const { return table_; }

  /// Whether support and size are all that is asked.
  [[nodiscard]] bool is_plain() const;

  /// The criteria on sizes and labels, with a floor of support. A closed or maximal pattern gives
  /// way only to one of these.
  [[nodiscard]] AllOf within_limits(Count floor) const;

  /// The criteria that do not look at classes, with a floor of support. A correction for many
  /// tests counts these patterns.
  [[nodiscard]] AllOf hypotheses(Count floor) const;

  /// Those and the rest.
  [[nodiscard]] AllOf criteria(Count floor) const;

  /// One more for `hypotheses`.
  template <Criterion C>
  void add(C criterion) {
    own_criteria_.add(std::move(criterion));
  }

  /// The p-value to reach, once it is corrected.
  void set_level(double level) { level_ = level; }

 private:
  const Forest& forest_;
  View view_;
  const MiningJob& job_;
  Measures measures_;
  PatternTable table_;
  PatternLimits scope_;
  AllOf own_criteria_;
  double level_ = 1;
};

}  // namespace sentei
