#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "lib/criteria/frequent.h"
#include "lib/criteria/tarone.h"
#include "lib/mining/by_text.h"
#include "lib/mining/count_sink.h"
#include "lib/mining/mining_plan.h"
#include "lib/mining/ranking_sink.h"
#include "lib/mining/row_sink.h"
#include "lib/mining/size_limit.h"
#include "lib/search/search.h"

namespace sentei {
namespace detail {

template <SpeltSpace Space>
std::vector<RankedRow> rank(Space& space, const MiningJob& job, const MiningPlan& plan,
                            Count highest_support, const SearchControl& control) {
  Ranking ranking(job.top.value_or(Ranking::kAll));
  RankingSink sink(space, plan.table(), plan.measures(), ranking);
  // A depth-first search from a low threshold fills the ranking with rare patterns before the bar
  // can rise. So start high and lower the floor until nothing below it could clear the bar; the
  // earlier, smaller searches cost little beside the last.
  Count needed = plan.criteria(job.scope.min_support).min_support();
  Count floor = job.top ? highest_support : 0;
  Count fall = 2;
  if constexpr (requires { Space::kFloorFall; }) fall = Space::kFloorFall;
  do {
    floor = std::max(floor / fall + (floor % fall > 0 ? 1 : 0), needed);
    ranking.restart();
    search(space, plan.criteria(floor).add(BeatsRanking{&plan.measures(), &ranking}), sink,
           control);
    needed = std::max(needed, plan.measures().support_needed(ranking.bar().score()));
  } while (floor > needed);
  return ranking.take_rows();
}

}  // namespace detail

/// Runs a job's searches, each by the `search` that suits the space, and writes its results.
/// `result` comes with what it tells of labels.
template <SpeltSpace Space>
void run_plan(Space& space, MiningPlan& plan, const MiningJob& job, const SearchControl& control,
              MiningResult& result) {
  const Count floor = job.scope.min_support;
  if (const ClassCounter* const counter = plan.measures().counter()) {
    for (ClassId id = 0; id < counter->classes().count(); ++id)
      result.class_sizes.push_back(counter->size(id));
  }
  if (job.significance) {
    const ClassTest& test = *plan.measures().test();
    TaroneCorrection correction(test, *job.significance);
    search(space, plan.hypotheses(floor).add(TaroneCorrection::Testable{&correction}), correction,
           control);
    plan.set_level(correction.level());
    result.test = {correction.divisor(),
                   test.takes_documents(),
                   {test.units().size(0), test.units().size(1)},
                   correction.can_conclude()};
  }
  const auto fill = [&](auto& sink) {
    plan.is_plain()
        ? search(space, Frequent(floor, job.min_size, job.scope.max_size), sink, control)
        : search(space, plan.criteria(floor), sink, control);
  };
  if (job.count_only) {
    CountSink sink;
    fill(sink);
    result.patterns = sink.count();
    return control.write(result.patterns + '\n');
  }
  control.write(plan.table().header());
  if (job.top || (job.sorts_all() && !job.caller_sorts)) {
    const std::vector<RankedRow> rows =
        detail::rank(space, job, plan, result.highest_support, control);
    result.patterns = std::to_string(rows.size());
    for (const RankedRow& row : rows) control.write(row.row());
  } else {
    RowSink sink(space, plan.table());
    fill(sink);
    result.patterns = std::to_string(sink.count());
  }
}

template <SpeltSpace Space>
MiningResult mine_space(const Space& space, MiningPlan& plan, const MiningJob& job,
                        const SearchControl& control) {
  if (job.text_criterion) plan.add(ByText(space, job.text_criterion));
  MiningResult result{.frequent_labels = space.alphabet().labels().size(),
                      .highest_support = space.alphabet().highest_support()};
  run_plan(space, plan, job, control, result);
  return result;
}

template <PatternSpace Space>
MiningResult mine_as_asked(const Forest& forest, const MiningJob& job,
                           const SearchControl& control) {
  MiningPlan plan(forest, Space::kView, job);
  return mine_space(Space(forest, plan.scope()), plan, job, control);
}

/// Runs a job on any kind of pattern and writes its results to `control.write`.
template <PatternSpace Space>
MiningResult mine(const Forest& forest, const MiningJob& job, const SearchControl& control) {
  return mine_within_reason(mine_as_asked<Space>, Space::kView, forest, job, control);
}

}  // namespace sentei
