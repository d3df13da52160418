#pragma once

#include "lib/corpus/forest.h"

namespace sentei {

/// The order of items within braces: by layer name, then by bytes.
inline bool precedes_in_text(const Forest& forest, LabelId a, LabelId b) {
  const Vocabulary& labels = forest.labels();
  if (labels.tag(a) == labels.tag(b)) return labels.text(a) < labels.text(b);
  return forest.layer_name(labels.tag(a)) < forest.layer_name(labels.tag(b));
}

}  // namespace sentei
