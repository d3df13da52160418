#include "lib/matching/match.h"
#include "lib/mining/explore.h"
#include "lib/mining/mine.h"
#include "miners/kinds.h"
#include "miners/trees/tree_space.h"

namespace sentei {

const Kind& tree_kind() {
  static const Kind kind{"trees",           View::kTrees,       {"--edges", "--root", "--to grew"},
                         mine<TreeSpace>,   TreeMatcher::parse, match<TreeSpace>,
                         explore<TreeSpace>};
  return kind;
}

}  // namespace sentei
