#include "lib/distributed/part_walk.h"

#include <algorithm>

#include "lib/base/threads.h"

namespace sentei {

void PartWalk::count(const Search& search, Visit visit) {
  wish_ = Frontier::kCount;
  slack_ = 0;
  visit_ = std::move(visit);
  with_threads(1, search);
}

void PartWalk::propose(const Search& search, RowOf row_of, Count slack, std::size_t budget,
                       RoundSums& sums) {
  wish_ = Frontier::kOpen;
  row_of_ = std::move(row_of);
  slack_ = slack;
  budget_ = budget;
  with_threads(1, search);

  sums.add_slack(slack);
  const std::size_t width = frontier_.layout.width();
  std::vector<RoundSums::Node> parents;
  for (std::size_t depth = 1; depth <= levels_.size(); ++depth) {
    Level level = std::move(levels_[depth - 1]);
    std::vector<RoundSums::Node> nodes;
    for (StepTrie::Link link : level.links) {
      const std::span row = std::span(level.rows).subspan(nodes.size() * width, width);
      row[SumLayout::kHeard] = slack;
      row[SumLayout::kCuts] = depth == most_levels_ ? 1 : 0;
      if (depth > 1) link.parent = parents[link.parent];
      nodes.push_back(sums.propose(link, row));
    }
    parents = std::move(nodes);
  }
}

void PartWalk::report(const Candidate& candidate, Evidence& evidence) {
  const RowSubject subject{candidate, evidence, locator_};
  Place& place = path_.back();
  if (place.depth == 0) return visit_(place.node, subject);

  const std::span<const Total> row = row_of_(subject);
  if (levels_.size() < place.depth) levels_.emplace_back();
  Level& level = levels_[place.depth - 1];
  place.node = static_cast<std::uint32_t>(level.links.size());
  level.links.push_back({path_[candidate.size() - 1].node, candidate.steps.back()});
  level.rows.insert(level.rows.end(), row.begin(), row.end());
  if (++proposals_ <= budget_) return;
  if (levels_.size() > 1) {
    proposals_ -= levels_.back().links.size();
    levels_.pop_back();
  }
  most_levels_ = levels_.size();
}

}  // namespace sentei
