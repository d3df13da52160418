#include "lib/requests/parted_search.h"

#include <algorithm>

#include "lib/base/packing.h"
#include "lib/formats/pipeline/stored_part.h"
#include "lib/store/corpus_writer.h"

namespace sentei {

PartedSearch::PartedSearch(RequestQuestion question, Ask ask, const StoredCorpus* saved)
    : question_(std::move(question)), ask_(std::move(ask)), saved_(saved), own_(survey()) {}

SearchedPart PartedSearch::survey() {
  question_.whole = saved_ != nullptr ? survey_of(*saved_, question_)
                                      : ask(RequestQuestion::Step::kSurvey).survey;
  return {question_, pack(StoredPart{0, CorpusWriter().finish()->file().bytes()})};
}

RequestFindings PartedSearch::ask(RequestQuestion::Step step) {
  question_.step = step;
  RequestFindings sum;
  for (const std::string& shard : ask_(question_.packed())) sum.add(unpack<RequestFindings>(shard));
  sum.throw_fault();
  return sum;
}

RequestFindings PartedSearch::search(RequestQuestion::Step step) {
  RequestFindings findings = ask(step);
  // There may have been no part at all.
  findings.add({.doubts = own_.search.plan().doubts()});
  doubts_ = saved_ != nullptr ? RequestPlan(*saved_, own_.request, {}).doubts() : findings.doubts;
  counts_.records = findings.records;
  for (const auto& [part, matches] : findings.matches) {
    question_.matches_before[part] = counts_.matches;
    counts_.matches += matches;
  }
  question_.matches = counts_.matches;
  return findings;
}

void PartedSearch::count() { search(RequestQuestion::Step::kCount); }

std::size_t PartedSearch::write_groups(TableFormat format, const Write& write) {
  MatchGroups groups(own_.search, question_.group_by, question_.class_groups);
  question_.groups = search(RequestQuestion::Step::kGroups).groups;
  groups.add(question_.groups);
  groups.add(ask(RequestQuestion::Step::kBaselines).groups);
  groups.write(format, write);
  return groups.size();
}

std::string PartedSearch::start_listing(TableFormat format, const Write& write) {
  const ConcordanceOptions& options = question_.listing;
  const NodeColumns columns(own_.search, options.columns);
  std::string header;
  const Concordance table(options, format, columns.layout,
                          [&](std::string_view bytes) { header = bytes; });
  question_.format = format;
  count();
  const Total matches = counts_.matches;
  check_listing_size(std::min<Total>(matches, options.sample.value_or(matches)), matches,
                     question_.whole.nodes);
  write(header);
  question_.step = RequestQuestion::Step::kLines;
  return question_.packed();
}

}  // namespace sentei
