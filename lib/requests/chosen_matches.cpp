#include "lib/requests/chosen_matches.h"

#include <algorithm>
#include <numeric>

namespace sentei {

ChosenMatches::ChosenMatches(const RequestSearch& search, const ConcordanceOptions& options,
                             Total before, std::optional<Total> all)
    : search_(search),
      counts_(search.count()),
      all_(all.value_or(counts_.matches)),
      firsts_(counts_.by_run.size()),
      sample_(all_, options.sample, options.seed.value_or(0)) {
  std::exclusive_scan(counts_.by_run.begin(), counts_.by_run.end(), firsts_.begin(), before);
}

void ChosenMatches::search(std::size_t run, const MatchTaker& take) const {
  Total first = firsts_[run];
  if (!sample_.has_any(first, first + counts_.by_run[run])) return;
  if (sample_.is_whole()) return search_.search(run, take);

  const std::size_t width = search_.plan().pattern().moves.size();
  StoredTree tree(search_.runs().columns());
  RecordId record = kNone;
  std::vector<Count> nodes;  // Of all the record's matches.
  std::vector<Count> order;
  const auto match_at = [&](Count place) { return std::span(nodes).subspan(place * width, width); };
  const auto is_earlier = [&](Count one, Count other) {
    return std::ranges::lexicographical_compare(match_at(one), match_at(other));
  };
  const auto end_record = [&] {
    if (sample_.has_any(first, first + order.size())) {
      if (!std::ranges::is_sorted(order, is_earlier)) std::ranges::sort(order, is_earlier);
      tree.load(record);
      for (std::size_t i = 0; i < order.size(); ++i) {
        if (sample_.has(first + i)) take(tree, match_at(order[i]));
      }
    }
    first += order.size();
    nodes.clear();
    order.clear();
  };
  search_.search(run, [&](StoredTree& searched, std::span<const Count> match) {
    if (searched.record() != record) end_record();
    record = searched.record();
    order.push_back(static_cast<Count>(order.size()));
    nodes.insert(nodes.end(), match.begin(), match.end());
  });
  end_record();
}

}  // namespace sentei
