#include "apps/cli/commands.h"

namespace sentei::cli {

void run_command_line(const std::vector<std::string>& words, Host& host) {
  std::vector<std::unique_ptr<Command>> commands;
  for (const auto make :
       {make_mine_command, make_rules_command, make_find_command, make_features_command,
        make_train_command, make_predict_command, make_evaluate_command, make_show_command,
        make_compare_command, make_nearest_command, make_join_command, make_grams_command,
        make_index_command})
    commands.push_back(make());
  if (Command* const command = parse_command_line(commands, words, host)) command->run();
}

}  // namespace sentei::cli
