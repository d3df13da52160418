#include "learners/evaluation/evaluation.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "learners/evaluation/splits.h"
#include "learners/training/targets.h"
#include "lib/base/mention.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/forest_builder.h"

namespace sentei {
namespace {

/// One way of training, over all folds.
struct Trial {
  Scorecard pooled;
  std::vector<std::vector<Metric>> headlines;
  double rules = 0;

  void add(const Model& model, const Forest& test) {
    const Scorecard card(model, test);
    pooled.add(card);
    headlines.push_back(card.headline());
    rules += static_cast<double>(model.rule_count());
  }

  void report(const std::string& prefix, std::vector<Metric>& metrics) const {
    const auto folds = static_cast<double>(headlines.size());
    const std::vector<Metric> overall = pooled.headline();
    for (std::size_t i = 0; i < overall.size(); ++i) {
      double mean = 0;
      double squares = 0;
      for (const std::vector<Metric>& own : headlines) mean += own[i].value;
      for (const std::vector<Metric>& own : headlines)
        squares += std::pow(own[i].value - mean / folds, 2);
      metrics.push_back({prefix + overall[i].name, overall[i].value});
      metrics.push_back({prefix + overall[i].name + "_sd", std::sqrt(squares / (folds - 1))});
    }
    metrics.push_back({prefix + "rules", rules / folds});
  }
};

/// Makes the options those of a bag of words. False if they were already.
bool reduce_to_words(TrainingOptions& options) {
  const bool had_more = std::exchange(options.limits.max_size, 1) > 1 || options.mix.size() > 1;
  if (options.mix.empty()) return had_more;
  options.mix.resize(1);
  options.mix[0].max_size = 1;
  if (options.mix[0].part.lies_within_words()) options.mix[0].part.name = "n-grams";
  return true;
}

void require_two_groups_a_class(const Classes& classes, const Groups& groups) {
  std::vector<Count> homes(classes.count());
  for (const std::vector<RecordId>& records : groups.members()) {
    std::set<ClassId> present;
    for (const RecordId record : records) present.insert(classes.of(record));
    for (const ClassId id : present) ++homes[id];
  }
  for (ClassId id = 0; id < classes.count(); ++id) {
    if (homes[id] > 1) continue;
    throw Error(fmt::format(
        "the class {} {}, so it cannot be both learnt and tested", excerpt(classes.names()[id]),
        classes.size(id) == 1 ? "has one record"
                              : "lies in one group, counting copies of a group as one"));
  }
}

}  // namespace

std::vector<Metric> evaluate(const Model& model, const Forest& forest,
                             std::optional<double> threshold) {
  const Scorecard card(model, forest, threshold);
  std::vector<Metric> metrics = card.headline();
  std::ranges::move(card.details(), std::back_inserter(metrics));
  return metrics;
}

CrossValidation cross_validate(const Forest& forest, const TrainingOptions& options,
                               std::size_t folds) {
  const Classes classes = strata_of(forest, options.target);
  if (folds > classes.records()) {
    throw Error(
        fmt::format("{} cannot make {} folds", counted(classes.records(), "record"), folds));
  }
  const Groups groups(forest, classes, options.kind->view, options.grouping, folds);
  require_two_groups_a_class(classes, groups);
  folds = std::min(folds, groups.members().size());
  const std::vector<std::size_t> fold_of = deal_folds(classes, groups, folds, options.seed);
  const Trial untried{Scorecard(options.target)};
  Trial trial = untried;
  Trial baseline = untried;
  std::map<std::size_t, Trial> by_size;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    const std::vector<Role> roles = roles_in_fold(classes, groups, fold_of, fold);
    const Forest rest =
        select_records(forest, [&](RecordId record) { return roles[record] == Role::kLearnt; });
    const Forest test =
        select_records(forest, [&](RecordId record) { return roles[record] == Role::kTested; });
    TrainingOptions own =
        options.for_records([&](RecordId record) { return roles[record] == Role::kLearnt; });
    own.evidence = false;
    own.smaller_models = true;
    if (options.target == Target::kClass && rest.classes().size() < 2) {
      throw Error(
          mention("without fold {}, one class is left to learn; try another `seed` or more `folds`",
                  fold + 1));
    }
    if (options.progress) {
      own.progress = [&](const std::string& news) {
        options.progress(fmt::format("fold {} of {}, {}", fold + 1, folds, news));
      };
    }
    const Training training = train(rest, own);
    trial.add(training.model, test);
    for (const auto& [size, model] : training.by_size)
      by_size.try_emplace(size, untried).first->second.add(model, test);
    own.smaller_models = false;
    baseline.add(reduce_to_words(own) ? train(rest, own).model : training.model, test);
  }
  std::vector<Metric> metrics;
  trial.report("", metrics);
  baseline.report("baseline_", metrics);
  for (const auto& [size, own] : by_size) {
    if (own.headlines.size() < folds) continue;
    const Metric first = own.pooled.headline()[0];
    metrics.push_back({fmt::format("{}_with_rules:{}", first.name, size), first.value});
  }
  std::ranges::move(trial.pooled.details(), std::back_inserter(metrics));
  return {std::move(metrics), folds, groups.description()};
}

}  // namespace sentei
