#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lib/matching/pattern_reader.h"

namespace sentei {

class ItemsetSpace;

/// Reads itemset text and finds its words. See `MatchingSpace`.
class ItemsetMatcher {
 public:
  explicit ItemsetMatcher(const ItemsetSpace& space) : space_(space) {}

  static ParsedPattern parse(const Forest& forest, std::string_view text);
  void order(std::vector<Step>& steps) const;
  /// Every word that is one of the items.
  void locate(std::span<const Step> steps, RecordId record, std::vector<NodeId>& words) const;

 private:
  const ItemsetSpace& space_;
};

}  // namespace sentei
