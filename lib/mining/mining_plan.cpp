#include "lib/mining/mining_plan.h"

#include "lib/base/errors.h"
#include "lib/corpus/label_text.h"
#include "lib/criteria/frequent.h"
#include "lib/criteria/labels.h"
#include "lib/criteria/min_documents.h"
#include "lib/criteria/min_score.h"
#include "lib/criteria/relations.h"

namespace sentei {

MiningPlan::MiningPlan(const Forest& forest, View view, const MiningJob& job,
                       const WholeCorpus* whole)
    : forest_(forest),
      view_(view),
      job_(job),
      measures_(forest, view, job, whole),
      table_(job, measures_),
      scope_(job.scope),
      own_criteria_(job.criteria) {
  if (job.top == 0U || job.scope.max_size == 0)
    throw UsageError(mention("`top` and `max_size` are at least 1"));
  if (job.significance && !(*job.significance > 0 && *job.significance < 1))
    throw UsageError(mention("`significant` takes a level between 0 and 1, such as 0.05"));

  scope_.min_support = std::max<Count>(scope_.min_support, 1);
  scope_.locates = scope_.locates || !job.contains.empty() || table_.needs_locator();
  // Single items have no gaps, and a space of n-grams knows their occurrences without a search.
  if (view == View::kSequences && scope_.max_size == 1 && job.per == Per::kWords)
    scope_.max_gap = 0;
  scope_.roots = find_labels(forest, job.roots);
  scope_.required = find_labels(forest, job.contains);
  if (!job.excludes.empty()) scope_.excluded.resize(forest.labels().size());
  for (const LabelId label : find_labels(forest, job.excludes)) scope_.excluded[label] = true;
}

bool MiningPlan::is_plain() const {
  return job_.contains.empty() && job_.roots.empty() && own_criteria_.empty() && !job_.min_score &&
         !job_.significance && job_.min_documents == 1;
}

AllOf MiningPlan::within_limits(Count floor) const {
  AllOf all;
  all.add(Frequent(floor, job_.min_size, scope_.max_size));
  if (!job_.roots.empty()) all.add(RootedAt{find_labels(forest_, job_.roots)});
  for (const std::string& name : job_.contains) {
    std::vector<EdgeId> edges = find_relations(forest_, view_, name);
    edges.empty() ? all.add(Contains{find_labels(forest_, name), floor})
                  : all.add(ContainsRelation(forest_, std::move(edges), floor));
  }
  return all;
}

AllOf MiningPlan::hypotheses(Count floor) const {
  AllOf all = within_limits(floor);
  if (job_.min_documents > 1) all.add(MinDocuments{&forest_, job_.min_documents});
  if (!own_criteria_.empty()) all.add(own_criteria_);
  return all;
}

AllOf MiningPlan::criteria(Count floor) const {
  AllOf on_classes;
  if (job_.min_score) on_classes.add(MinScore(measures_.score(), *job_.min_score));
  if (job_.significance) on_classes.add(Significant{measures_.test(), level_});
  return hypotheses(std::max(floor, on_classes.min_support())).add(on_classes);
}

}  // namespace sentei
