#include "apps/cli/match_arguments.h"

#include <fmt/core.h>

#include "lib/base/strings.h"
#include "miners/kinds.h"

namespace sentei::cli {

void MatchArguments::declare(Arguments& arguments) {
  arguments.choice("KIND", kind_name, kind_names(), "The kind of pattern");
  arguments.group("Which patterns");
  arguments.whole_number("--max-gap", max_gap, 0, "G",
                         "Sequences: the most events skipped between neighbours; 0 gives n-grams");
}

const Kind& MatchArguments::kind() const {
  const Kind& kind = kind_named(kind_name);
  if (max_gap) kind.require("--max-gap");
  return kind;
}

std::string describe_obstacles(const PatternList& list, const Matches& matches) {
  std::size_t count = 0;
  std::size_t first = 0;
  for (std::size_t pattern = 0; pattern < matches.size(); ++pattern) {
    if (!matches.obstacle(pattern).empty() && count++ == 0) first = pattern;
  }
  if (count == 0) return "";
  if (list.file.empty()) return ": " + matches.obstacle(first);
  return fmt::format("; {} cannot occur here, such as that on line {}: {}",
                     counted(count, "pattern"), list.lines[first], matches.obstacle(first));
}

}  // namespace sentei::cli
