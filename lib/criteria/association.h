#pragma once

#include <vector>

#include "lib/corpus/corpus_sizes.h"
#include "lib/search/pattern.h"

namespace sentei {

/// Each label's records for sets, its words for sequences, and otherwise its nodes.
[[nodiscard]] std::vector<Total> label_frequencies(const Forest& forest, View view);

/// How strongly a pattern's labels go together. Both measures are NaN for a single label.
class Association {
 public:
  Association(std::vector<Total> frequencies, const CorpusSizes& sizes, View view);

  /// Church and Hanks (1990), extended to n labels: log2 of f/N over the product of the fi/N.
  [[nodiscard]] double pmi(const Candidate& candidate, Evidence& evidence) const;
  /// Rychlý (2008), likewise: 14 + log2 of n·f over the sum of the fi.
  [[nodiscard]] double log_dice(const Candidate& candidate, Evidence& evidence) const;

 private:
  [[nodiscard]] double joint_frequency(const std::vector<LabelId>& labels,
                                       Evidence& evidence) const;

  std::vector<Total> frequencies_;
  double total_;
};

}  // namespace sentei
