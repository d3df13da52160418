#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command_line.h"

namespace sentei::cli {

/// The flag through which a shell's script asks for `completions_of` the words after it.
inline constexpr std::string_view kCompletionRequest = "--complete-words";

/// What the last of a command line's words may become. Where it is a file, there is nothing, and
/// the shell completes it.
[[nodiscard]] std::vector<std::string> completions_of(Commands commands,
                                                      std::span<const std::string> words);

/// Those that have a `completion_script`.
[[nodiscard]] std::vector<std::string> shells();

/// The script that makes a shell ask this program. Throws `UsageError` for an unknown shell.
[[nodiscard]] std::string completion_script(std::string_view shell);

/// The command or option that the last word is a slip of the keys for, or nothing.
[[nodiscard]] std::string likely_meant(Commands commands, std::span<const std::string> words);

}  // namespace sentei::cli
