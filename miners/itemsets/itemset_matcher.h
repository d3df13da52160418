#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lib/query/bound_pattern.h"
#include "lib/query/locator.h"
#include "lib/query/pattern_reader.h"
#include "lib/search/indexed_forest.h"
#include "miners/itemsets/itemset_index.h"

namespace sentei {

/// Reads itemset text and finds its words. See `MatchingSpace`.
class ItemsetMatcher final : public Locator {
 public:
  explicit ItemsetMatcher(const IndexedForest<ItemsetIndex>& indexed) : indexed_(indexed) {}

  static PatternOutline parse(Layers layers, std::string_view text);
  static BoundPattern bind(const Forest& forest, const PatternOutline& outline) {
    return {forest, outline};
  }
  void order(BoundPattern& pattern) const;
  static bool shrink(BoundPattern& pattern, std::size_t item) {
    pattern.steps.erase(pattern.steps.begin() + static_cast<std::ptrdiff_t>(item));
    return true;
  }
  /// The first word for each item, then the second, and so on; an item's last word repeats.
  std::vector<Match> locate(std::span<const Step> steps, RecordId record) override;

 private:
  const IndexedForest<ItemsetIndex>& indexed_;
  std::vector<std::vector<NodeId>> words_;  // By item. They are kept for their room.
};

}  // namespace sentei
