#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "lib/base/buffer.h"
#include "lib/corpus/ids.h"

namespace sentei {

/// Counts occurrences and their records, given that those of one record come together.
struct SupportTally {
  Count support = 0;
  Count occurrences = 0;
  RecordId last_record = kNone;

  void add(RecordId record) {
    support += record != last_record ? 1 : 0;
    last_record = record;
    ++occurrences;
  }
};

/// The records of such occurrences, each once, in the room of an empty `scratch`.
template <class Occurrence, class RecordOf>
std::span<const RecordId> distinct_records(std::span<const Occurrence> occurrences,
                                           Buffer<RecordId>& scratch, RecordOf record_of) {
  RecordId* const records = scratch.room(occurrences.size());
  std::transform(occurrences.begin(), occurrences.end(), records, record_of);
  RecordId* end = records;
  RecordId previous = kNone;
  for (const RecordId record : std::span(records, occurrences.size())) {
    *end = record;
    end += record != std::exchange(previous, record) ? 1 : 0;
  }
  return {records, end};
}

}  // namespace sentei
