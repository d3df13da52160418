#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sentei/jobs.h"

namespace sentei::cli {

using Commands = std::span<const JobDescription* const>;

/// The flags that take the place of a command. Each prints something.
[[nodiscard]] const JobDescription& program_flags();

struct Call {
  std::string job;
  Options options;
};

/// The call that the words after the program's name spell. If they ask for help or the version, it
/// prints that and gives nothing. `others` are commands that are no jobs. Throws `UsageError`.
[[nodiscard]] std::optional<Call> parse_command_line(const std::vector<std::string>& words,
                                                     std::span<const JobDescription> others = {});

}  // namespace sentei::cli
