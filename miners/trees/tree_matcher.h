#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lib/matching/bound_pattern.h"
#include "lib/matching/locator.h"
#include "lib/matching/pattern_reader.h"
#include "miners/trees/tree_embeddings.h"

namespace sentei {

class TreeSpace;

/// Reads tree text and finds its words. See `MatchingSpace`.
class TreeMatcher final : public Locator {
 public:
  explicit TreeMatcher(const TreeSpace& space);

  static Diagram parse(Layers layers, std::string_view text);
  static BoundPattern bind(const Forest& forest, const Diagram& diagram);
  static void order(BoundPattern& /*pattern*/) {}
  /// The leftmost match at each occurrence.
  std::vector<Match> locate(std::span<const Step> steps, RecordId record) override;

 private:
  const TreeSpace& space_;
  TreeEmbeddings embeddings_;
};

}  // namespace sentei
