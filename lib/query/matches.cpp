#include "lib/query/matches.h"

#include <fmt/format.h>

namespace sentei {

Matches::Matches(const Forest& forest, const PatternList& list, PatternParser parse,
                 BoundPattern (*bind)(const Forest&, const PatternOutline&))
    : forest_(forest) {
  patterns_.reserve(list.texts.size() + list.parsed.size());
  for (std::size_t i = 0; i < list.texts.size(); ++i) {
    try {
      patterns_.push_back(bind(forest, parse(forest.layer_names(), list.texts[i])));
    } catch (const PatternError& error) {
      if (list.file.empty()) throw;
      throw PatternError(fmt::format("{}:{}: {}", list.file, list.lines[i], error.message()));
    }
  }
  for (const PatternOutline* outline : list.parsed) patterns_.push_back(bind(forest, *outline));
  for (BoundPattern& pattern : patterns_) {
    if (!pattern.obstacle.empty()) pattern.steps.clear();
  }
}

PatternLimits Matches::scope(const MatchOptions& options) const {
  PatternLimits scope{.max_gap = options.max_gap, .short_cuts = false, .locates = true};
  scope.excluded.assign(forest_.labels().size(), true);
  scope.edge_masks.resize(forest_.labels().size());
  for (const BoundPattern& pattern : patterns_) {
    for (const Step& step : pattern.steps) {
      scope.excluded[step.label] = false;
      if (&step != pattern.steps.data())
        scope.edge_masks[step.label] |= PatternLimits::edge_bit(step.edge);
    }
  }
  return scope;
}

PatternTrie& Matches::make_trie(bool keeps_records) {
  trie_ = PatternTrie(keeps_records);
  for (const BoundPattern& pattern : patterns_) trie_nodes_.push_back(trie_.add(pattern.steps));
  return trie_;
}

std::vector<Match> Matches::locate(std::size_t pattern, RecordId record) {
  std::vector<Match> matches = locator().locate(patterns_[pattern].steps, record);
  std::erase_if(matches, [&](const Match& match) {
    return is_complete_ && forest_.subtree_size(match[0]) != match.size();
  });
  return matches;
}

void Matches::keep_complete() {
  is_complete_ = true;
  for (std::size_t pattern = 0; pattern < size(); ++pattern) {
    PatternTrie::Node& own = trie_.node(trie_nodes_[pattern]);
    std::erase_if(own.records, [&](RecordId record) { return locate(pattern, record).empty(); });
    own.support = static_cast<Count>(own.records.size());
  }
}

std::vector<std::vector<std::uint32_t>> Matches::by_record() const {
  std::vector<Count> sizes(forest_.record_count());
  for (std::size_t pattern = 0; pattern < size(); ++pattern) {
    for (const RecordId record : records(pattern)) ++sizes[record];
  }
  std::vector<std::vector<std::uint32_t>> rows(sizes.size());
  for (RecordId record = 0; record < rows.size(); ++record) rows[record].reserve(sizes[record]);
  for (std::uint32_t pattern = 0; pattern < size(); ++pattern) {
    for (const RecordId record : records(pattern)) rows[record].push_back(pattern);
  }
  return rows;
}

}  // namespace sentei
