#pragma once

#include "lib/search/basic_space.h"
#include "lib/search/concepts.h"
#include "miners/graphs/graph_cursor.h"
#include "miners/graphs/graph_index.h"
#include "miners/graphs/graph_matcher.h"
#include "miners/graphs/graph_text.h"

namespace sentei {

/// Connected subgraphs, directed if the corpus is. Each step adds an edge; see `GraphStep`.
class GraphSpace : public BasicSpace<GraphIndex> {
 public:
  static constexpr View kView = View::kGraphs;

  using BasicSpace::BasicSpace;
  using Cursor = GraphCursor;
  using Text = GraphText;
  using Matcher = GraphMatcher;
};

static_assert(PatternSpace<GraphSpace> && LayeredCursor<GraphCursor>);

}  // namespace sentei
