#pragma once

#include <vector>

#include "learners/rule_listing.h"
#include "lib/pictures/page.h"

namespace sentei {

/// Draws the first `Page::kMaxPatterns` rules, and the learning curves. The caller adds the title.
[[nodiscard]] Page model_page(const Model& model, const std::vector<ListedRule>& rules);

}  // namespace sentei
