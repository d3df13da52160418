#pragma once

#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

#include "lib/base/mention.h"
#include "lib/corpus/corpus_sizes.h"
#include "lib/formats/pipeline/portion.h"
#include "lib/formats/punctuation_tally.h"
#include "lib/formats/record_filter.h"

namespace sentei {

inline constexpr Total kMaxRecords = 4'000'000'000;

/// What reading met besides the records. That of the whole input is the sum of its portions'.
struct ReadingReport {
  CorpusSizes sizes;
  std::vector<std::string> layers;
  std::vector<std::string> formats;  ///< Those that were met, each once.
  std::size_t files = 0;
  std::size_t skipped = 0;      ///< Records left out by `skip_invalid`.
  std::string first_skipped;    ///< The place and cause for the first of them.
  std::size_t passed_over = 0;  ///< Records left out by `where` or `class_group`.
  std::size_t left_out = 0;     ///< Records that a held corpus has only the numbers of.
  std::size_t sifted = 0;       ///< Records that are counted, but were not needed in the forest.
  RecordFilter::Findings where;
  PunctuationTally punctuation;
  bool lost_words = false;         ///< Whether any word was dropped.
  bool ignored_words = false;      ///< Whether `ignore` dropped any.
  bool holds_sentences = true;     ///< Whether every format is one for text.
  bool holds_dependencies = true;  ///< Whether every format links words to their heads.
  bool has_directed = false;       ///< Of graphs.
  bool has_undirected = false;

  /// `later` is of the text that follows.
  void add(const ReadingReport& later);
  void add_format(std::string_view name);

  /// Throws `Error` for the faults that only all the input together shows.
  void check(const Portion& whole) const;

  static auto fields(auto& self) {
    return std::tie(self.sizes, self.layers, self.formats, self.files, self.skipped,
                    self.first_skipped, self.passed_over, self.left_out, self.sifted, self.where,
                    self.punctuation, self.lost_words, self.ignored_words, self.holds_sentences,
                    self.holds_dependencies, self.has_directed, self.has_undirected);
  }
};

inline constexpr const char* kTooManyRecords = "the input has more than 4,000,000,000 records";
inline std::string nothing_left() {
  return mention("`where` leaves no record; for either of two values, write KEY=A,B");
}
inline std::string mixed_directions() {
  return mention(
      "the input mixes directed and undirected graphs; choose `directed` or `undirected`");
}

}  // namespace sentei
