#include "lib/distributed/parts_miner.h"

#include <algorithm>

#include "lib/base/mention.h"
#include "lib/corpus/label_text.h"
#include "lib/distributed/record_columns.h"
#include "lib/distributed/summed_space.h"
#include "lib/mining/mine.h"
#include "lib/mining/pattern_columns.h"

namespace sentei {
namespace {

LabelQuestion label_question(View view, const MiningJob& job) {
  LabelQuestion question{view, std::max(job.scope.min_support, job.min_documents)};
  for (const auto* names : {&job.contains, &job.roots, &job.excludes})
    question.named.insert(question.named.end(), names->begin(), names->end());
  return question;
}

SumLayout layout_for(const MiningJob& job, const CorpusSizes& sizes) {
  return {.occurrences =
              job.per == Per::kWords || job.has_column_with(PatternColumn::kNeedsOccurrences),
          .fingerprints = job.scope.condense == Condense::kClosed,
          .documents = job.counts_documents(),
          .classes = job.needs_classes() ? sizes.classes.size() : 0};
}

}  // namespace

void PartsMiner::check(const MiningJob& job) {
  const auto refuse = [](bool asked, const std::string& option) {
    if (asked) throw UsageError(option + " needs the whole corpus on one machine");
  };
  refuse(job.per == Per::kDocuments, mention("`per`: 'documents'"));
  refuse(static_cast<bool>(job.text_criterion), "a criterion");
  refuse(job.has_column("dispersion"),
         mention("`columns`: 'dispersion', which is one of 'effects',"));
}

PartsMiner::PartsMiner(const Kind& kind, Cluster& cluster, const ReadingReport& corpus,
                       const MiningJob& job, const RoundTuning& tuning)
    : kind_(kind),
      cluster_(cluster),
      sizes_(corpus.sizes),
      is_directed_(!corpus.has_undirected),
      job_(job),
      tuning_(tuning) {
  check(job);
  // The test keeps tables with an entry for each count.
  constexpr Total kMostTested = 100'000'000;
  if (job.significance &&
      (sizes_.samples_documents() ? sizes_.documents : sizes_.records) > kMostTested)
    throw UsageError(
        mention("`significant` tests at most 100,000,000 records or documents; use `min_score`"));
  if (job.significance && sizes_.samples_documents() && sizes_.class_changes > 0) {
    throw UsageError(
        mention("a few documents have both classes, so `significant` needs the whole corpus on one "
                "machine"));
  }
  // All the frequent patterns are visited, and a contrast's bounds cannot cut that short.
  if (job.scope.condense != Condense::kAll && (job.by != "support" || job.significance) &&
      job.scope.min_support < 2 && job.scope.max_size == kAnySize) {
    throw UsageError(mention(
        "on a corpus this large, a contrast with `closed` needs `min_support` or `max_size`"));
  }
  if (job.needs_classes()) static_cast<void>(Classes(sizes_));  // Fails before the survey's work.
  survey_ = survey_labels(cluster, label_question(kind.view, job), corpus.layers);
}

std::vector<std::string> PartsMiner::ask(const std::string& question) {
  ++rounds_;
  return cluster_.ask(question);
}

MiningResult PartsMiner::mine(const SearchControl& control) {
  const bool has_blanks = job_.has_column_with(PatternColumn::kNeedsRecords);
  const MiningJob job = has_blanks ? RecordColumns::with_blanks(job_) : job_;
  const Forest names = labels();
  const WholeCorpus whole{sizes_, survey_.frequencies};
  MiningPlan plan(names, kind_.view, job, &whole);

  RoundSetup setup{.kind = std::string(kind_.name),
                   .lexicon = survey_.lexicon,
                   .excluded = plan.scope().excluded,
                   .max_gap = job_.scope.max_gap,
                   .records = sizes_.records,
                   .tuning = tuning_};
  for (const std::string& name : job_.contains) setup.required.push_back(find_labels(names, name));
  if (!job_.roots.empty()) setup.required.push_back(find_labels(names, job_.roots));
  for (const auto& [name, size] : sizes_.classes) setup.classes.push_back(name);

  SumLayout layout = layout_for(job_, sizes_);
  if (const auto sampling = sampling_for(sizes_, job_.per); sampling && job_.significance) {
    setup.sampling = *sampling;
    const std::size_t plain_width = layout.width();
    layout.rates = RateProfile::kWidth + sampling->split_documents.size();
    // Rows are wider, so fewer of them fit in a round.
    setup.tuning.budget = setup.tuning.budget * plain_width / layout.width();
  }

  MiningResult result;
  for (LabelId label = 0; label < survey_.supports.size(); ++label) {
    if (!setup.excluded.empty() && setup.excluded[label]) continue;
    result.highest_support = std::max(result.highest_support, survey_.supports[label]);
    result.frequent_labels += survey_.supports[label] >= job_.scope.min_support ? 1 : 0;
  }
  SummedSpace space(kind_, names, plan, *this, setup, layout);
  if (!has_blanks) {
    run_plan(space, plan, job, control, result);
    return result;
  }
  RecordColumns columns(job_, *this, setup, control.write);
  run_plan(space, plan, job, {.write = [&](std::string_view rows) { columns.add(rows); }}, result);
  columns.flush();
  return result;
}

}  // namespace sentei
