#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "lib/corpus/forest.h"
#include "lib/formats/read_options.h"

namespace sentei {

struct Corpus {
  Forest forest;
  std::vector<std::string> formats;  ///< Those that were met, each once.
  std::size_t files = 0;
  std::size_t skipped = 0;                  ///< Records left out by `skip_invalid`.
  std::string first_skipped;                ///< The place and cause for the first of them.
  std::size_t passed_over = 0;              ///< Records left out by `where`,
  std::vector<std::string> values_not_met;  ///< and its values that none had.
  bool lost_words = false;                  ///< Whether any word was dropped.
  bool ignored_words = false;               ///< Whether `ignore` dropped any.
  bool holds_sentences = true;              ///< Whether every format is one for text.
  bool holds_dependencies = true;           ///< Or for words linked to their heads.
};

/// Reads files, folders and "-" for standard input, in parallel. Bad input throws `Error` with the
/// file, line, record and cause of the earliest fault. `progress` gets the number of records so
/// far, and may throw.
[[nodiscard]] Corpus read_corpus(const std::vector<std::string>& paths, ReadOptions options,
                                 const std::function<void(std::size_t)>& progress = {});

}  // namespace sentei
