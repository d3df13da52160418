#pragma once

#include "lib/corpus/ids.h"

namespace sentei {

/// The patterns that a space must be able to reach. The less it asks, the smaller the index.
struct Scope {
  Count min_support = 1;
};

}  // namespace sentei
