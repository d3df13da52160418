#pragma once

#include "lib/mining/mining_job.h"

namespace sentei {

MiningResult mine_trees(const Forest& forest, const MiningJob& job, const SearchControl& control);

}  // namespace sentei
