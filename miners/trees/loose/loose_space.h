#pragma once

#include "miners/trees/loose/embedded_cursor.h"
#include "miners/trees/loose/loose_matcher.h"
#include "miners/trees/loose/unordered_cursor.h"
#include "miners/trees/tree_text.h"

namespace sentei {

/// Steps and text are those of `TreeSpace`.
template <Looseness kLooseness>
class LooseSpace : public BasicSpace<LooseIndex> {
 public:
  static constexpr View kView = View::kTrees;

  using BasicSpace::BasicSpace;
  using Cursor =
      std::conditional_t<kLooseness == Looseness::kEmbedded, EmbeddedCursor, UnorderedCursor>;
  using Text = TreeText;
  using Matcher = LooseMatcher<kLooseness>;
};

using EmbeddedSpace = LooseSpace<Looseness::kEmbedded>;
using UnorderedSpace = LooseSpace<Looseness::kUnordered>;

static_assert(PatternSpace<EmbeddedSpace> && LayeredCursor<EmbeddedCursor>);
static_assert(PatternSpace<UnorderedSpace> && LayeredCursor<UnorderedCursor>);

}  // namespace sentei
