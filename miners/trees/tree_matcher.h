#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lib/query/bound_pattern.h"
#include "lib/query/locator.h"
#include "lib/query/pattern_reader.h"
#include "lib/search/indexed_forest.h"
#include "miners/trees/tree_embeddings.h"
#include "miners/trees/tree_index.h"

namespace sentei {

/// Reads tree text and finds its words. See `MatchingSpace`.
class TreeMatcher final : public Locator {
 public:
  explicit TreeMatcher(const IndexedForest<TreeIndex>& indexed);

  static PatternOutline parse(Layers layers, std::string_view text);
  static BoundPattern bind(const Forest& forest, const PatternOutline& outline);
  static void order(BoundPattern& /*pattern*/) {}
  /// Only an embedded tree can lose a node that lies between two others.
  static bool shrink(BoundPattern& pattern, std::size_t node, bool is_embedded = false);
  /// The leftmost match at each occurrence.
  std::vector<Match> locate(std::span<const Step> steps, RecordId record) override;

 private:
  const IndexedForest<TreeIndex>& indexed_;
  TreeEmbeddings embeddings_;
};

}  // namespace sentei
