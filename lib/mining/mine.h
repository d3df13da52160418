#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "lib/criteria/both.h"
#include "lib/criteria/frequent.h"
#include "lib/mining/count_sink.h"
#include "lib/mining/mining_job.h"
#include "lib/mining/ranking_sink.h"
#include "lib/mining/row_sink.h"
#include "lib/search/search.h"

namespace sentei {
namespace detail {

template <PatternSpace Space>
std::vector<RankedRow> rank(const Space& space, const MiningJob& job,
                            const SearchControl& control) {
  Ranking ranking(job.top.value_or(Ranking::kAll));
  RankingSink sink(space, job.table, ranking);
  // A depth-first search from a low threshold fills the ranking with rare patterns before the bar
  // can rise. So start high and lower the floor until the bar stands above it; the earlier, smaller
  // searches cost little beside the last.
  Count floor = job.top ? space.forest().record_count() : 0;
  do {
    floor = std::max(floor - floor / 2, job.scope.min_support);
    ranking.restart();
    const Both criterion(Frequent(floor, job.min_size, job.scope.max_size), BeatsRanking(ranking));
    search(space, criterion, sink, control);
  } while (floor > job.scope.min_support && ranking.bar() < floor);
  return ranking.take_rows();
}

}  // namespace detail

/// Runs a job on any kind of pattern and writes its results to `control.write`.
template <PatternSpace Space>
MiningResult mine(const Forest& forest, const MiningJob& job, const SearchControl& control) {
  const Space space(forest, job.scope);
  const Frequent frequent(job.scope.min_support, job.min_size, job.scope.max_size);
  MiningResult result;
  result.frequent_labels = space.alphabet().labels().size();
  result.highest_support = space.alphabet().highest_support();

  if (!job.count_only) control.write(job.table.header());
  if (job.top || job.sort) {
    const std::vector<RankedRow> rows = detail::rank(space, job, control);
    result.patterns = std::to_string(rows.size());
    for (const RankedRow& row : rows) control.write(row.row());
  } else if (job.count_only) {
    CountSink sink;
    search(space, frequent, sink, control);
    result.patterns = sink.count();
    control.write(result.patterns + '\n');
  } else {
    RowSink sink(space, job.table);
    search(space, frequent, sink, control);
    result.patterns = std::to_string(sink.count());
  }
  return result;
}

}  // namespace sentei
