#include "lib/matching/match.h"
#include "lib/mining/explore.h"
#include "lib/mining/mine.h"
#include "miners/itemsets/itemset_space.h"
#include "miners/kinds.h"

namespace sentei {

const Kind& itemset_kind() {
  static const Kind kind{"itemsets",           View::kSets,           {"--to fimi", "--to spmf"},
                         mine<ItemsetSpace>,   ItemsetMatcher::parse, match<ItemsetSpace>,
                         explore<ItemsetSpace>};
  return kind;
}

}  // namespace sentei
