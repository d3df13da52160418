#pragma once

#include <cstddef>
#include <vector>

namespace sentei {

/// log(n!) for each n from 0 to `most`.
[[nodiscard]] std::vector<double> log_factorials_up_to(std::size_t most);

}  // namespace sentei
