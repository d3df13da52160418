#pragma once

#include "lib/mining/mining_job.h"

namespace sentei {

/// Whether `mine_within_reason` may give the job a limit.
[[nodiscard]] bool may_need_size_limit(const MiningJob& job);

/// Runs a job with `miner`, under a default limit on size if it would otherwise never end.
///
/// Where the same records share something large, such as a repeated footer, all its parts have the
/// same counts, so no bound can prune them. A contrast with no size limit therefore has a budget
/// for such patterns. If that runs out, the result is that of the largest small limit that can be
/// afforded, and `MiningResult::size_limit` says which.
[[nodiscard]] MiningResult mine_within_reason(Miner miner, View view, const Forest& forest,
                                              const MiningJob& job, const SearchControl& control);

}  // namespace sentei
