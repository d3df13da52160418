#pragma once

#include <string>
#include <vector>

#include "lib/formats/read_options.h"

namespace sentei {

/// The files to read, and classes that come from outside them. Both lists of classes are empty when
/// records carry their own.
struct ClassSources {
  ClassSources(const std::vector<std::string>& paths, const ReadOptions& options);

  std::vector<std::string> files;
  std::vector<std::string> by_file;
  std::vector<std::string> by_record;
};

}  // namespace sentei
