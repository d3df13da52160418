#pragma once

#include <string>

#include "apps/cli/mine_arguments.h"

namespace sentei::cli {

/// What was read, the limits and defaults in force, and how many patterns there are, or why none.
[[nodiscard]] std::string summarise(const MineArguments& arguments, const Corpus& corpus,
                                    const MiningResult& result);

}  // namespace sentei::cli
