#pragma once

#include "lib/search/basic_space.h"
#include "lib/search/concepts.h"
#include "miners/itemsets/itemset_cursor.h"
#include "miners/itemsets/itemset_index.h"
#include "miners/itemsets/itemset_matcher.h"
#include "miners/itemsets/itemset_text.h"

namespace sentei {

/// Sets of the words or items of a record, in a set-enumeration tree (SE-Tree: Rymon, 1992).
/// Each step adds an item. With layers, a record holds every label of every word.
class ItemsetSpace : public BasicSpace<ItemsetIndex> {
 public:
  static constexpr View kView = View::kSets;

  using BasicSpace::BasicSpace;
  using Cursor = ItemsetCursor;
  using Text = ItemsetText;
  using Matcher = ItemsetMatcher;
};

static_assert(PatternSpace<ItemsetSpace>);
static_assert(FamilyCursor<ItemsetCursor> && CondensingCursor<ItemsetCursor>);

}  // namespace sentei
