#pragma once

#include <string>
#include <vector>

#include "apps/api/jobs/mine_options.h"

namespace sentei::api {

/// What was read, the limits and defaults in force, and how many patterns there are, or why none.
[[nodiscard]] std::string summarise(const MineOptions& options, const Corpus& corpus,
                                    const MiningResult& result);

/// What keeps a search going, and which options would help.
[[nodiscard]] std::string why_long(const MiningJob& job, const Forest& forest,
                                   const LargePattern& largest);

/// Notes on options that do nothing to this corpus.
[[nodiscard]] std::vector<std::string> doubts_about(const MiningJob& job, const Forest& forest);

}  // namespace sentei::api
