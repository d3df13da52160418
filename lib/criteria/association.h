#pragma once

#include <vector>

#include "lib/corpus/forest.h"
#include "lib/search/pattern.h"

namespace sentei {

/// How strongly a pattern's labels go together. Both measures are NaN for a single label.
class Association {
 public:
  /// Counts each label: its records for sets, its words for sequences, and otherwise its nodes.
  Association(const Forest& forest, View view);

  /// Church and Hanks (1990), extended to n labels: log2 of f/N over the product of the fi/N.
  [[nodiscard]] double pmi(const Candidate& candidate, Evidence& evidence) const;
  /// Rychlý (2008), likewise: 14 + log2 of n·f over the sum of the fi.
  [[nodiscard]] double log_dice(const Candidate& candidate, Evidence& evidence) const;

 private:
  [[nodiscard]] double joint_frequency(const std::vector<LabelId>& labels,
                                       Evidence& evidence) const;

  std::vector<Count> frequencies_;
  double total_ = 0;
};

}  // namespace sentei
