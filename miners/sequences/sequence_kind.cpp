#include "lib/mining/mine.h"
#include "miners/kinds.h"
#include "miners/sequences/sequence_space.h"

namespace sentei {

const Kind& sequence_kind() {
  static const Kind kind{"sequences",
                         View::kSequences,
                         {"--closed", "--maximal", "--max-gap", "--to spmf"},
                         mine<SequenceSpace>};
  return kind;
}

}  // namespace sentei
