#pragma once

#include <algorithm>
#include <span>

#include "lib/corpus/forest.h"

namespace sentei {

/// Whether that many of the records have the label anywhere: the plainest `Evidence::may_gain`.
inline bool is_in_enough(const Forest& forest, std::span<const RecordId> records, LabelId label,
                         Count least) {
  const auto has_label = [&](NodeId node) { return forest.has_label(node, label); };
  Count holders = 0;
  for (const RecordId record : records) {
    if (std::ranges::any_of(forest.nodes(record), has_label) && ++holders >= least) return true;
  }
  return false;
}

}  // namespace sentei
