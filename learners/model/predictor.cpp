#include "learners/model/predictor.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "lib/base/errors.h"

namespace sentei {

Predictor::Predictor(const Model& model, std::vector<std::string> layers)
    : model_(model), layers_(std::move(layers)), parts_(model.parts(layers_)) {
  for (std::uint32_t part = 0; part < parts_.size(); ++part)
    indexes_.emplace_back(model, part, parts_[part]);
}

Predictor::Found Predictor::find(const Forest& forest, SearchControl control) const {
  if (forest.layer_names() != layers_ && std::max(forest.layer_count(), layers_.size()) > 1) {
    throw UsageError(fmt::format("the model reads the labels {}, and this corpus has {}",
                                 fmt::join(layers_, ","), fmt::join(forest.layer_names(), ",")));
  }
  // Waking a second thread takes longer than searching a few sentences.
  constexpr NodeId kFewNodes = 1000;
  if (forest.node_count() < kFewNodes) control.workers = 1;

  Found found;
  found.parts.resize(parts_.size());
  std::vector<std::vector<const RuleIndex::Pattern*>> possible(parts_.size());
  search_parts(parts_.size(), control, [&](std::size_t part, const SearchControl& own) {
    const auto choose = [&](const Forest& searched) {
      PatternList list;
      possible[part] = indexes_[part].possible_patterns(searched);
      for (const RuleIndex::Pattern* pattern : possible[part])
        list.parsed.push_back(&pattern->outline);
      return list;
    };
    found.parts[part] = std::make_unique<PartMatches>(forest, parts_[part], choose, own);
  });

  for (std::uint32_t part = 0; part < parts_.size(); ++part) {
    for (std::uint32_t i = 0; i < possible[part].size(); ++i) {
      if (found.parts[part]->records(i).empty()) continue;
      for (const auto& [scorer, rule] : possible[part][i]->rules)
        found.hits.push_back({scorer, rule, part, i, &possible[part][i]->outline});
    }
  }
  std::ranges::sort(found.hits, {}, [](const Hit& hit) { return std::pair{hit.scorer, hit.rule}; });
  return found;
}

}  // namespace sentei
