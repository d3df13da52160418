#include "lib/criteria/class_counts.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/base/errors.h"

namespace sentei {

ClassCounter::ClassCounter(const Forest& forest, Per per)
    : forest_(&forest),
      classes_(forest),
      per_(per == Per::kLengths ? Per::kRecords : per),
      sizes_(classes_.count()) {
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    Count units = 1;
    if (per == Per::kWords) {
      units = forest.word_count(record);
      most_per_record_ =
          std::max(most_per_record_, forest.first_node(record + 1) - forest.first_node(record));
    } else if (per == Per::kDocuments && record > 0 &&
               forest.document(record) == forest.document(record - 1)) {
      units = 0;
      if (classes_.of(record) != classes_.of(record - 1)) {
        throw Error(
            mention("`per` documents needs one class in each document, and records {} and {} "
                    "differ; a document starts at each '# newdoc' and each file",
                    forest.number(record - 1), forest.number(record)));
      }
    }
    sizes_[classes_.of(record)] += units;
    total_ += units;
  }
}

ClassCounter::ClassCounter(const CorpusSizes& sizes, Per per)
    : classes_(sizes),
      per_(per == Per::kLengths ? Per::kRecords : per),
      most_per_record_(per == Per::kWords ? std::max(sizes.largest_record, 1U) : 1) {
  for (const auto& [name, size] : sizes.classes)
    total_ += sizes_.emplace_back(per == Per::kWords ? size.words : size.records);
}

ClassCounts ClassCounter::count(Evidence& evidence, Per per) const {
  ClassCounts counts(classes_.count());
  if (const std::optional<Sums> sums = evidence.sums()) {
    std::ranges::copy(per == Per::kWords ? sums->class_occurrences : sums->class_records,
                      counts.begin());
    return counts;
  }
  std::pair<Count, ClassId> previous{kNone, kNone};
  for (const RecordId record : per == Per::kWords ? evidence.occurrences() : evidence.records()) {
    if (per == Per::kDocuments) {
      const std::pair own{forest_->document(record), classes_.of(record)};
      if (std::exchange(previous, own) == own) continue;
    }
    ++counts[classes_.of(record)];
  }
  return counts;
}

}  // namespace sentei
