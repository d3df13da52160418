#pragma once

// Brute force, sharing no enumeration or spelling code with the miners.

#include "tests/unit/harness.h"

namespace sentei::test {

/// Tries every way to leave out each node of a record or take it on one layer.
Census all_subtrees(const Forest& forest);

}  // namespace sentei::test
