#include "lib/criteria/association.h"

#include <algorithm>
#include <cmath>

#include "lib/search/alphabet.h"

namespace sentei {

std::vector<Total> label_frequencies(const Forest& forest, View view) {
  std::vector<Total> frequencies(forest.labels().size());
  std::vector<RecordId> last_records(frequencies.size(), kNone);
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    for (const NodeId node : forest.nodes(record)) {
      if (elements_of(view) == Elements::kWords && forest.position(node) == 0) continue;
      for (std::size_t layer = 0; layer < forest.layer_count(); ++layer) {
        const LabelId label = forest.label(node, layer);
        const bool repeat = std::exchange(last_records[label], record) == record;
        frequencies[label] += repeat && view == View::kSets ? 0 : 1;
      }
    }
  }
  return frequencies;
}

Association::Association(std::vector<Total> frequencies, const CorpusSizes& sizes, View view)
    : frequencies_(std::move(frequencies)),
      total_(view == View::kSets        ? sizes.records
             : view == View::kSequences ? sizes.words
                                        : sizes.nodes) {}

double Association::joint_frequency(const std::vector<LabelId>& labels, Evidence& evidence) const {
  // Several occurrences may share one word, as when a sequence has gaps.
  Total joint = evidence.occurrence_count();
  for (const LabelId label : labels) joint = std::min(joint, frequencies_[label]);
  return labels.size() < 2 ? NAN : static_cast<double>(joint);
}

double Association::pmi(const Candidate& candidate, Evidence& evidence) const {
  const std::vector<LabelId> labels = evidence.labels(candidate);
  // Summed in one order, so that patterns with equal counts tie exactly.
  std::vector<Total> counts;
  counts.reserve(labels.size());
  for (const LabelId label : labels) counts.push_back(frequencies_[label]);
  std::ranges::sort(counts);
  double bits = std::log2(joint_frequency(labels, evidence) / total_);
  for (const Total count : counts) bits -= std::log2(count / total_);
  return bits;
}

double Association::log_dice(const Candidate& candidate, Evidence& evidence) const {
  const std::vector<LabelId> labels = evidence.labels(candidate);
  double sum = 0;
  for (const LabelId label : labels) sum += frequencies_[label];
  return 14 +
         std::log2(static_cast<double>(labels.size()) * joint_frequency(labels, evidence) / sum);
}

}  // namespace sentei
