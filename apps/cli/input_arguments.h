#pragma once

#include <string>
#include <vector>

#include "apps/cli/arguments.h"
#include "lib/formats/read_options.h"
#include "lib/mining/kind.h"

namespace sentei::cli {

/// The files of a command and how to read them.
struct InputArguments {
  std::vector<std::string> files;
  ReadOptions options;

  void declare(Arguments& arguments);
  /// Sets the view, and refuses options that mean nothing for the kind.
  void read_as(const Kind& kind);
};

}  // namespace sentei::cli
