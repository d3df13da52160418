#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lib/query/bound_pattern.h"
#include "lib/query/locator.h"
#include "lib/query/pattern_reader.h"
#include "lib/search/indexed_forest.h"
#include "miners/sequences/sequence_alignments.h"
#include "miners/sequences/sequence_index.h"

namespace sentei {

/// Reads sequence text and finds its words. See `MatchingSpace`.
class SequenceMatcher final : public Locator {
 public:
  explicit SequenceMatcher(const IndexedForest<SequenceIndex>& indexed);

  static PatternOutline parse(Layers layers, std::string_view text);
  static BoundPattern bind(const Forest& forest, const PatternOutline& outline) {
    return {forest, outline};
  }
  void order(BoundPattern& pattern) const;
  bool shrink(BoundPattern& pattern, std::size_t item) const;
  /// The earliest match, then the earliest that starts after it, and so on.
  std::vector<Match> locate(std::span<const Step> steps, RecordId record) override;

 private:
  const IndexedForest<SequenceIndex>& indexed_;
  SequenceAlignments alignments_;
};

}  // namespace sentei
