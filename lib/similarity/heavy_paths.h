#pragma once

#include "lib/similarity/hashed_trees.h"

namespace sentei {

/// Tree edit distance by Klein's (1998) method: one tree is built up along paths through each
/// node's largest child, against every subforest of the other. It takes the cheaper way round.
[[nodiscard]] int distance_by_heavy_paths(const Tree& first, const Tree& second);

/// The cells that it fills if the paths are those of `first`.
[[nodiscard]] double heavy_path_work(const Tree& first, const Tree& second);

}  // namespace sentei
