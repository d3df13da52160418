#pragma once

#include <boost/container/small_vector.hpp>

#include "lib/corpus/classes.h"
#include "lib/search/pattern.h"

namespace sentei {

/// A pattern's support in each class.
using ClassCounts = boost::container::small_vector<Count, 32>;

inline ClassCounts count_by_class(const Classes& classes, Evidence& evidence) {
  ClassCounts counts(classes.count());
  for (const RecordId record : evidence.records()) ++counts[classes.of(record)];
  return counts;
}

}  // namespace sentei
