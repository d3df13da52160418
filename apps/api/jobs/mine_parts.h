#pragma once

#include "apps/api/jobs/mine_options.h"

namespace sentei::api {

/// The driver's side of `mine` on a corpus in parts. The options must be settled.
[[nodiscard]] Result mine_parts(MineOptions& options);

}  // namespace sentei::api
