#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lib/matching/bound_pattern.h"
#include "lib/matching/locator.h"
#include "lib/matching/pattern_reader.h"

namespace sentei {

class GraphSpace;

/// Reads graph text, from whichever vertex it starts, and finds its vertices. See `MatchingSpace`.
class GraphMatcher final : public Locator {
 public:
  explicit GraphMatcher(const GraphSpace& space) : space_(space) {}

  static Diagram parse(Layers layers, std::string_view text);
  static BoundPattern bind(const Forest& forest, const Diagram& diagram);
  void order(BoundPattern& pattern) const;
  /// One match at each occurrence.
  std::vector<Match> locate(std::span<const Step> steps, RecordId record) override;

 private:
  const GraphSpace& space_;
};

}  // namespace sentei
