#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "apps/cli/arguments.h"
#include "lib/mining/kind.h"

namespace sentei::cli {

/// The kind of pattern, and what makes a record hold one.
struct MatchArguments {
  std::string kind_name;
  std::optional<std::size_t> max_gap;
  bool embedded = false;
  bool unordered = false;

  /// Declares KIND, so call it before the other positional arguments.
  void declare(Arguments& arguments);

  /// Refuses options that mean nothing for the kind.
  [[nodiscard]] const Kind& kind() const;
};

/// For a summary line: how many patterns cannot occur in the corpus and why, or nothing.
[[nodiscard]] std::string describe_obstacles(const PatternList& list, const Matches& matches);

}  // namespace sentei::cli
