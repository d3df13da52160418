#include "miners/trees/mine_trees.h"

#include "lib/mining/mine.h"
#include "miners/trees/tree_space.h"

namespace sentei {

MiningResult mine_trees(const Forest& forest, const MiningJob& job, const SearchControl& control) {
  return mine<TreeSpace>(forest, job, control);
}

}  // namespace sentei
