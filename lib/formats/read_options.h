#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace sentei {

/// How files become a forest. The names and values are those of the command line; an empty string
/// leaves the choice to the format.
struct ReadOptions {
  std::string format;
  std::string encoding;
  std::string label = "form";  ///< `a+b` joins fields into one label, and `a,b` makes layers.
  std::string edges;           ///< both, deprel, side or none.
  std::string unit;            ///< bunsetsu or morpheme.
  bool strip_functions = false;
  bool skip_invalid = false;
  bool keep_text = false;

  std::string class_key = "label";  ///< The comment that holds a record's class.

  /// Text is parsed in pieces of about this size. The result does not depend on it.
  std::size_t chunk_bytes = 128 << 10;
};

}  // namespace sentei
