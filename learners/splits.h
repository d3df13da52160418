#pragma once

// Seeded splits that keep the classes' proportions, however the records are sorted.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "lib/corpus/classes.h"

namespace sentei {

/// By record. Takes `share` of each class, rounded down, so every class keeps a record.
[[nodiscard]] std::vector<bool> hold_out(const Classes& classes, double share, std::uint32_t seed);

/// The fold of each record. The folds' sizes differ by at most one, as does each class's part.
[[nodiscard]] std::vector<std::size_t> deal_folds(const Classes& classes, std::size_t folds,
                                                  std::uint32_t seed);

}  // namespace sentei
