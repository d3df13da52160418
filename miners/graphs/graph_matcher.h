#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lib/query/bound_pattern.h"
#include "lib/query/locator.h"
#include "lib/query/pattern_reader.h"
#include "lib/search/indexed_forest.h"
#include "miners/graphs/dfs_code.h"
#include "miners/graphs/graph_index.h"

namespace sentei {

/// One match of a walk that starts at `start`, found by backtracking. Empty if there is none.
Match match_from(const GraphIndex& index, const Forest& forest,
                 std::span<const DfsCode::Edge> edges, NodeId start);

/// Reads graph text, from whichever vertex it starts, and finds its vertices. See `MatchingSpace`.
class GraphMatcher final : public Locator {
 public:
  explicit GraphMatcher(const IndexedForest<GraphIndex>& indexed) : indexed_(indexed) {}

  static PatternOutline parse(Layers layers, std::string_view text);
  static BoundPattern bind(const Forest& forest, const PatternOutline& outline);
  void order(BoundPattern& pattern) const;
  static bool shrink(BoundPattern& pattern, std::size_t edge);
  /// One match at each occurrence.
  std::vector<Match> locate(std::span<const Step> steps, RecordId record) override;

 private:
  const IndexedForest<GraphIndex>& indexed_;
};

}  // namespace sentei
