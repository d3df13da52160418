#pragma once

#include <string>
#include <vector>

#include "apps/cli/arguments.h"
#include "lib/formats/read_options.h"

namespace sentei::cli {

/// The files of a command and how to read them.
struct InputArguments {
  std::vector<std::string> files;
  ReadOptions options;

  void declare(Arguments& arguments);
};

}  // namespace sentei::cli
