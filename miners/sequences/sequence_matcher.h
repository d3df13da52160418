#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lib/matching/pattern_reader.h"
#include "miners/sequences/sequence_alignments.h"

namespace sentei {

class SequenceSpace;

/// Reads sequence text and finds its words. See `MatchingSpace`.
class SequenceMatcher {
 public:
  explicit SequenceMatcher(const SequenceSpace& space);

  static ParsedPattern parse(const Forest& forest, std::string_view text);
  void order(std::vector<Step>& steps) const;
  /// The earliest match, then the earliest that starts after it, and so on.
  void locate(std::span<const Step> steps, RecordId record, std::vector<NodeId>& words);

 private:
  const SequenceSpace& space_;
  SequenceAlignments alignments_;
};

}  // namespace sentei
