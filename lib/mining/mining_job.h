#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "lib/mining/pattern_table.h"
#include "lib/search/control.h"
#include "lib/search/scope.h"

namespace sentei {

/// Which patterns to find, and how to write them.
struct MiningJob {
  Scope scope;
  std::size_t min_size = 1;

  bool count_only = false;
  bool sort = false;
  std::optional<std::size_t> top;
  PatternTable table{"tsv", {}};
};

struct MiningResult {
  std::string patterns;  ///< Their number, in decimal.
  /// These two explain an empty result.
  std::size_t frequent_labels = 0;
  Count highest_support = 0;
};

/// `mine<Space>` for one space, compiled once beside it.
using Miner = MiningResult (*)(const Forest&, const MiningJob&, const SearchControl&);

}  // namespace sentei
