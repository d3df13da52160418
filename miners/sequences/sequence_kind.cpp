#include "lib/matching/match.h"
#include "lib/mining/explore.h"
#include "lib/mining/mine.h"
#include "miners/kinds.h"
#include "miners/sequences/sequence_space.h"

namespace sentei {

const Kind& sequence_kind() {
  static const Kind kind{
      "sequences",           View::kSequences,       {"--max-gap", "--root", "--to spmf"},
      mine<SequenceSpace>,   SequenceMatcher::parse, match<SequenceSpace>,
      explore<SequenceSpace>};
  return kind;
}

}  // namespace sentei
