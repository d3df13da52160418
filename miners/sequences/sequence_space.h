#pragma once

#include "lib/search/basic_space.h"
#include "lib/search/concepts.h"
#include "miners/sequences/sequence_cursor.h"
#include "miners/sequences/sequence_index.h"
#include "miners/sequences/sequence_matcher.h"
#include "miners/sequences/sequence_text.h"

namespace sentei {

/// Subsequences of a record's words or events, grown at the end (PrefixSpan: Pei et al., 2001).
/// Each step adds an item, and `Step::place` is the number of its event, from 0.
class SequenceSpace : public BasicSpace<SequenceIndex> {
 public:
  static constexpr View kView = View::kSequences;

  using BasicSpace::BasicSpace;
  using Cursor = SequenceCursor;
  using Text = SequenceText;
  using Matcher = SequenceMatcher;
};

static_assert(PatternSpace<SequenceSpace> && LayeredCursor<SequenceCursor>);

}  // namespace sentei
