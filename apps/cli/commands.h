#pragma once

#include <memory>

#include "apps/cli/arguments.h"

namespace sentei::cli {

std::unique_ptr<Command> make_mine_command();
std::unique_ptr<Command> make_rules_command();
std::unique_ptr<Command> make_find_command();
std::unique_ptr<Command> make_features_command();

}  // namespace sentei::cli
