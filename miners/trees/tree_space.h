#pragma once

#include "lib/search/basic_space.h"
#include "lib/search/concepts.h"
#include "miners/trees/tree_cursor.h"
#include "miners/trees/tree_index.h"
#include "miners/trees/tree_matcher.h"
#include "miners/trees/tree_text.h"

namespace sentei {

/// Induced ordered subtrees, grown by rightmost extension (FREQT: Asai et al., 2002). The steps of
/// a pattern are its nodes in preorder, and `Step::place` is the depth, 0 for the root.
class TreeSpace : public BasicSpace<TreeIndex> {
 public:
  static constexpr View kView = View::kTrees;

  using BasicSpace::BasicSpace;
  using Cursor = TreeCursor;
  using Text = TreeText;
  using Matcher = TreeMatcher;
};

static_assert(PatternSpace<TreeSpace> && LayeredCursor<TreeCursor>);

}  // namespace sentei
