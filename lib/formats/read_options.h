#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace sentei {

/// What a corpus is read as. Parsed text serves as all three.
enum class View : std::uint8_t { kTrees, kSets, kSequences };

/// How files become a forest. The names and values are those of the command line; an empty string
/// leaves the choice to the format.
struct ReadOptions {
  View view = View::kTrees;
  std::string format;
  std::string encoding;
  std::string label = "form";  ///< `a+b` joins fields into one label, and `a,b` makes layers.
  std::string edges;           ///< both, deprel, side or none.
  std::string unit;            ///< bunsetsu or morpheme.
  std::string separator;
  std::string id_column;
  std::string item_column;
  bool strip_functions = false;
  bool skip_invalid = false;
  bool keep_text = false;

  std::string class_key = "label";  ///< The comment that holds a record's class.

  /// Text is parsed in pieces of about this size. The result does not depend on it.
  std::size_t chunk_bytes = 128 << 10;
};

}  // namespace sentei
