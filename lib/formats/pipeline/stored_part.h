#pragma once

#include <string_view>
#include <tuple>

#include "lib/corpus/ids.h"

namespace sentei {

/// A part that keeps every column, as requests need. It travels packed.
struct StoredPart {
  Count records_before = 0;
  std::string_view file;  ///< As `HeldCorpus::from_bytes` takes it.

  static auto fields(auto& self) { return std::tie(self.records_before, self.file); }
};

}  // namespace sentei
