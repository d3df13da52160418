#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/mining/kind.h"

namespace sentei {

const Kind& itemset_kind();
const Kind& sequence_kind();
const Kind& tree_kind();

[[nodiscard]] std::vector<std::string> kind_names();

/// Throws `UsageError` for an unknown name.
[[nodiscard]] const Kind& kind_named(std::string_view name);

}  // namespace sentei
