#pragma once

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

}  // namespace sentei
