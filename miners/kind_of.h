#pragma once

#include "lib/matching/match.h"
#include "lib/mining/explore.h"
#include "lib/mining/kind.h"
#include "lib/mining/mine.h"
#include "lib/parts/in_parts.h"

namespace sentei {

/// Compiles every job for a space.
template <MatchingSpace Space>
Kind kind_of(std::string_view name, std::vector<std::string_view> options) {
  return {name,           Space::kView,          std::move(options),
          mine<Space>,    Space::Matcher::parse, match<Space>,
          explore<Space>, search_part<Space>,    make_speller<Space>};
}

}  // namespace sentei
