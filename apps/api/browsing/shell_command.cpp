#include <fmt/ranges.h>

#include "apps/api/command_text.h"
#include "sentei/browsing.h"

namespace sentei {

std::string shell_command(std::string_view job, const Options& options) {
  return fmt::to_string(fmt::join(api::command_text(job_named(job), options), " "));
}

}  // namespace sentei
