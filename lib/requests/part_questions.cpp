#include "lib/requests/part_questions.h"

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/packing.h"
#include "lib/base/strings.h"
#include "lib/formats/pipeline/stored_part.h"
#include "lib/requests/record_text.h"

namespace sentei {
namespace {

/// Throws now, and not when the rows are wanted, if the format is one that cannot be listed.
void try_first_match(const RequestSearch& search, const MatchCounts& counts) {
  const auto run = std::ranges::find_if(counts.by_run, [](Total matches) { return matches > 0; });
  if (run == counts.by_run.end()) return;
  bool is_first = true;
  search.search(run - counts.by_run.begin(), [&](StoredTree& tree, std::span<const Count>) {
    if (std::exchange(is_first, false)) RecordText(search.runs().columns()).load(tree);
  });
}

RequestFindings findings_of(const RequestQuestion& question, std::string_view packed) {
  using enum RequestQuestion::Step;
  if (question.step == kSurvey) {
    const HeldCorpus corpus = HeldCorpus::from_bytes(unpack<StoredPart>(packed).file);
    return {.survey = survey_of(*corpus.columns(), question)};
  }

  const SearchedPart part(question, packed);
  RequestFindings findings{.doubts = part.search.plan().doubts()};
  MatchCounts counts;
  if (question.step == kCount) {
    counts = part.search.count();
    if (question.format) try_first_match(part.search, counts);
  } else if (MatchGroups groups(part.search, question.group_by, question.class_groups);
             question.step == kGroups) {
    groups.count_matches();
    counts = groups.counts();
    findings.groups = groups.matches();
  } else {
    groups.add(question.groups);
    groups.count_candidates();
    findings.groups = groups.baselines();
  }
  findings.records = counts.records;
  if (counts.matches > 0) findings.matches[part.runs.place().records_before] = counts.matches;
  return findings;
}

template <class Work>
void keep_fault(RequestFindings& findings, Work work) try {
  if (findings.fault.empty()) work();
} catch (const Error& error) {
  findings = {error.message(), dynamic_cast<const UsageError*>(&error) != nullptr};
}

}  // namespace

CorpusSurvey survey_of(const StoredCorpus& corpus, const RequestQuestion& question) {
  CorpusSurvey survey{.records = corpus.record_count(),
                      .nodes = corpus.table(Part::kNodes).heads.size(),
                      .first_keys = first_comment_keys(corpus)};
  const auto look_for = [&](const std::string& name, bool is_metadata) {
    if (is_metadata && MetaKey(corpus, name).is_known()) survey.metadata.insert(name);
    if (is_metadata || !NodeFeature::fault_in(name).empty()) return;
    const NodeFeature feature(corpus, name);
    if (!feature.occurs()) return;
    survey.features.insert(name);
    if (feature.cell() == CellId::kFeats) survey.in_feats.insert(name);
  };

  Request request = parse_request(question.request);
  request.filters.push_back(request.pattern);
  for (const Request::Item& item : request.filters) {
    for (const Clause& clause : item.clauses) {
      for (const std::string& name : clause.features) look_for(name, false);
      for (const std::vector<FeatureTest>& tests : clause.alternatives) {
        for (const FeatureTest& test : tests)
          look_for(test.feature, clause.kind == Clause::Kind::kMeta);
      }
    }
  }
  for (const auto* const keys : {&question.group_by, &question.listing.columns}) {
    for (const std::string& key : *keys)
      look_for(names_metadata(key) ? key : key.substr(key.find('.') + 1), names_metadata(key));
  }
  return survey;
}

std::string RequestQuestion::packed() const { return std::string(kRequestTopic) + pack(*this); }

RequestQuestion RequestQuestion::unpacked(std::string_view bytes) {
  return unpack<RequestQuestion>(bytes.substr(kRequestTopic.size()));
}

void RequestFindings::add_part(const RequestQuestion& question, std::string_view part) {
  keep_fault(*this, [&] { add(findings_of(question, part)); });
}

void RequestFindings::add(const RequestFindings& later) {
  keep_fault(*this, [&] {
    later.throw_fault();
    survey.add(later.survey);
    // A test is in doubt only if it is so in every part.
    if (doubts.empty()) doubts = later.doubts;
    for (std::size_t test = 0; test < std::min(doubts.size(), later.doubts.size()); ++test) {
      if (later.doubts[test].empty()) doubts[test].clear();
    }
    records += later.records;
    matches.insert(later.matches.begin(), later.matches.end());
    groups.add(later.groups);
  });
}

void RequestFindings::throw_fault() const {
  if (is_misuse) throw UsageError(fault);
  if (!fault.empty()) throw Error(fault);
}

SearchedPart::SearchedPart(const RequestQuestion& question, std::string_view part)
    : corpus(HeldCorpus::from_bytes(unpack<StoredPart>(part).file)),
      request(parse_request(question.request)),
      runs(corpus, {}, {&question.whole, unpack<StoredPart>(part).records_before}),
      search(runs, request) {}

PartLines::PartLines(std::string_view question, std::string_view part)
    : question_(RequestQuestion::unpacked(question)),
      part_(question_, part),
      columns_(part_.search, question_.listing.columns),
      concordance_(question_.listing, question_.format.value_or(TableFormat::kPacked),
                   columns_.layout, [this](std::string_view header) { header_ = header; }) {
  const auto before = question_.matches_before.find(part_.runs.place().records_before);
  if (before != question_.matches_before.end())
    chosen_.emplace(part_.search, question_.listing, before->second, question_.matches);
}

std::string PartLines::next() {
  std::string lines;
  while (chosen_ && lines.empty() && next_run_ < part_.runs.count())
    lines = lines_of_run(*chosen_, next_run_++, columns_, concordance_);
  return lines;
}

}  // namespace sentei
