#pragma once

#include <memory>

#include "apps/cli/arguments.h"
#include "apps/cli/host.h"

namespace sentei::cli {

std::unique_ptr<Command> make_mine_command();
std::unique_ptr<Command> make_rules_command();
std::unique_ptr<Command> make_find_command();
std::unique_ptr<Command> make_features_command();
std::unique_ptr<Command> make_train_command();
std::unique_ptr<Command> make_predict_command();
std::unique_ptr<Command> make_evaluate_command();
std::unique_ptr<Command> make_show_command();
std::unique_ptr<Command> make_compare_command();
std::unique_ptr<Command> make_nearest_command();
std::unique_ptr<Command> make_join_command();
std::unique_ptr<Command> make_grams_command();
std::unique_ptr<Command> make_index_command();

/// `words` follow the name of the program.
void run_command_line(const std::vector<std::string>& words, Host& host);

}  // namespace sentei::cli
