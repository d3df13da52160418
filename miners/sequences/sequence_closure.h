#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lib/search/twin_tally.h"
#include "miners/sequences/sequence_alignments.h"

namespace sentei {

/// Looks for patterns with one more item than a given one, in the records themselves, so that no
/// results are kept (BIDE: Wang and Han, 2004).
class SequenceClosure {
 public:
  SequenceClosure(const SequenceIndex& index, const Alphabet& alphabet)
      : index_(index),
        alphabet_(alphabet),
        alignments_(index, alphabet),
        stamps_(alphabet.labels().size()) {}

  /// Whether one item can be put into the pattern, in all its records, without moving the end of
  /// its earliest match. Every descendant then has a twin with that item too. Needs unlimited gaps.
  bool is_dominated(std::span<const Step> steps, std::span<const RecordId> records);

  /// Whether some pattern with one more item, not at the very end, has from `least` to `most`
  /// support. `records` are the pattern's own.
  bool has_twin(std::span<const Step> steps, std::span<const RecordId> records, std::size_t least,
                std::size_t most);

  /// Whether, in all its records, one event could have the same label of an earlier layer.
  bool has_relabelled_twin(const Vocabulary& labels, std::span<const Step> steps,
                           std::span<const RecordId> records);

 private:
  using Item = SequenceIndex::Item;

  struct Quota {
    std::size_t rows;
    std::size_t least;
    std::size_t most;
  };

  bool inserts_before(std::size_t element, Quota quota);
  bool always_inserts_before(std::size_t element, std::size_t rows);
  bool joins(std::size_t element, Quota quota);
  bool always_joins_last(std::size_t rows);
  std::span<const RecordId> records_of_rarest(std::span<const Step> steps);

  const SequenceIndex& index_;
  const Alphabet& alphabet_;
  SequenceAlignments alignments_;
  TwinTally tally_;
  Buffer<RecordId> records_;
  Buffer<Item> common_;
  std::vector<std::uint64_t> stamps_;  // By item: the latest row that had it.
  std::uint64_t stamp_ = 0;
};

}  // namespace sentei
