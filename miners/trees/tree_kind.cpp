#include "lib/mining/mine.h"
#include "miners/kinds.h"
#include "miners/trees/tree_space.h"

namespace sentei {

const Kind& tree_kind() {
  static const Kind kind{"trees", View::kTrees, {"--edges"}, mine<TreeSpace>};
  return kind;
}

}  // namespace sentei
