#pragma once

#include "lib/search/indexed_forest.h"
#include "miners/trees/loose/loose_embeddings.h"
#include "miners/trees/tree_matcher.h"

namespace sentei {

/// Sorts each node's children as `CanonicalCursor` has them.
void to_canonical_order(const TextOrder& order, std::vector<Step>& steps);

/// See `MatchingSpace`. The text is that of ordered trees.
template <Looseness kLooseness>
class LooseMatcher final : public Locator {
 public:
  explicit LooseMatcher(const IndexedForest<LooseIndex>& indexed)
      : index_(indexed.index()), embeddings_(indexed.forest(), kLooseness) {}

  static PatternOutline parse(Layers layers, std::string_view text) {
    return TreeMatcher::parse(layers, text);
  }
  static BoundPattern bind(const Forest& forest, const PatternOutline& outline) {
    return TreeMatcher::bind(forest, outline);
  }
  void order(BoundPattern& pattern) const {
    if (kLooseness != Looseness::kEmbedded) to_canonical_order(index_.order(), pattern.steps);
  }
  static bool shrink(BoundPattern& pattern, std::size_t node) {
    return TreeMatcher::shrink(pattern, node, kLooseness != Looseness::kUnordered);
  }

  /// One match at each occurrence.
  std::vector<Match> locate(std::span<const Step> steps, RecordId record) override {
    embeddings_.set_pattern(steps);
    std::vector<Match> matches;
    for (const NodeId root : embeddings_.embed(record))
      matches.push_back(embeddings_.match_at(root));
    return matches;
  }

 private:
  const LooseIndex& index_;
  LooseEmbeddings embeddings_;
};

}  // namespace sentei
