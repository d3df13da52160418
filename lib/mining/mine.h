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
#include "lib/search/search.h"

namespace sentei {
namespace detail {

template <PatternSpace Space>
std::vector<RankedRow> rank(const Space& space, const MiningJob& job, const MiningPlan& plan,
                            const SearchControl& control) {
  Ranking ranking(job.top.value_or(Ranking::kAll));
  RankingSink sink(space, plan.table(), plan.measures(), ranking);
  // A depth-first search from a low threshold fills the ranking with rare patterns before the bar
  // can rise. So start high and lower the floor until nothing below it could clear the bar; the
  // earlier, smaller searches cost little beside the last.
  Count needed = plan.criteria(job.scope.min_support).min_support();
  Count floor = job.top ? space.alphabet().highest_support() : 0;
  do {
    floor = std::max(floor - floor / 2, needed);
    ranking.restart();
    search(space, plan.criteria(floor).add(BeatsRanking{&plan.measures(), &ranking}), sink,
           control);
    needed = std::max(needed, plan.measures().support_needed(ranking.bar().score()));
  } while (floor > needed);
  return ranking.take_rows();
}

}  // namespace detail

/// Runs a job on any kind of pattern and writes its results to `control.write`.
template <PatternSpace Space>
MiningResult mine(const Forest& forest, const MiningJob& job, const SearchControl& control) {
  MiningPlan plan(forest, Space::kView, job);
  const Space space(forest, plan.scope());
  if (job.text_criterion) plan.add(ByText(space, job.text_criterion));
  const Count floor = job.scope.min_support;
  MiningResult result;
  result.frequent_labels = space.alphabet().labels().size();
  result.highest_support = space.alphabet().highest_support();

  if (job.significance) {
    TaroneCorrection correction(*plan.measures().test(), *job.significance);
    search(space, plan.hypotheses(floor).add(TaroneCorrection::Testable{&correction}), correction,
           control);
    plan.set_level(correction.level());
    result.correction = correction.divisor();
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
    control.write(result.patterns + '\n');
    return result;
  }
  control.write(plan.table().header());
  if (job.top || job.sort || !job.sort_by.empty()) {
    const std::vector<RankedRow> rows = detail::rank(space, job, plan, control);
    result.patterns = std::to_string(rows.size());
    for (const RankedRow& row : rows) control.write(row.row());
  } else {
    RowSink sink(space, plan.table());
    fill(sink);
    result.patterns = std::to_string(sink.count());
  }
  return result;
}

}  // namespace sentei
