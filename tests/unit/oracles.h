#pragma once

// Brute force, sharing no enumeration or spelling code with the miners. Each tries every way to
// leave out or take each element of each record.

#include "tests/unit/harness.h"

namespace sentei::test {

Census all_itemsets(const Forest& forest, const Scope& scope);
Census all_subsequences(const Forest& forest, const Scope& scope);
Census all_subtrees(const Forest& forest, const Scope& scope);

}  // namespace sentei::test
