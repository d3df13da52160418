#include <cstdio>
#include <exception>
#include <memory>
#include <new>
#include <vector>

#include "apps/cli/commands.h"
#include "apps/cli/job.h"

namespace {

enum ExitStatus { kDone = 0, kFailure = 1, kBadUsage = 2 };

int fail(const char* message, ExitStatus status) {
  std::fprintf(stderr, "sentei: %s\n", message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace sentei::cli;
  try {
    handle_signals();
    std::vector<std::unique_ptr<Command>> commands;
    for (const auto make :
         {make_mine_command, make_rules_command, make_find_command, make_features_command,
          make_train_command, make_predict_command, make_evaluate_command, make_show_command,
          make_compare_command, make_nearest_command, make_join_command, make_grams_command,
          make_index_command})
      commands.push_back(make());
    if (Command* const command = parse_command_line(commands, argc, argv)) command->run();
    return kDone;
  } catch (const sentei::OutputClosed&) {
    return kDone;
  } catch (const sentei::UsageError& error) {
    return fail(error.what(), kBadUsage);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", kFailure);
  } catch (const std::exception& error) {
    return fail(error.what(), kFailure);
  }
}
