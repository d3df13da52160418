#pragma once

// What mining in parts needs compiled for each space.

#include <memory>

#include "lib/distributed/part_walk.h"
#include "lib/distributed/speller.h"
#include "lib/query/match.h"

namespace sentei {
namespace detail {

template <MatchingSpace Space>
class SpellerOf final : public Speller {
 public:
  SpellerOf(const Forest& labels, std::optional<Count> max_gap)
      : space_(labels,
               {.max_gap = max_gap, .short_cuts = false, .fixed_paths = true, .locates = true}),
        text_(space_),
        cursor_(space_, {}),
        matcher_(space_) {}

  void set(std::size_t size, const Step& step) override { text_.set(size, step); }
  [[nodiscard]] std::size_t max_length() const override { return text_.max_length(); }
  char* write(char* out) const override { return text_.write(out); }
  std::vector<LabelId> labels(const Candidate& candidate) override {
    return cursor_.labels(candidate);
  }

  BoundPattern take_apart(const Candidate& candidate) override {
    const Forest& forest = space_.forest();
    if (Space::kView == View::kGraphs)
      return Matcher::bind(forest, Matcher::parse(forest.layer_names(), spelt(text_, scratch_)));
    BoundPattern pattern(forest, {});
    pattern.steps.assign(candidate.steps.begin(), candidate.steps.end());
    return pattern;
  }
  bool shrink(BoundPattern& pattern, std::size_t element) const override {
    return matcher_.shrink(pattern, element);
  }
  void order(BoundPattern& pattern) const override { matcher_.order(pattern); }

 private:
  using Matcher = typename Space::Matcher;

  Space space_;
  typename Space::Text text_;
  typename Space::Cursor cursor_;
  Matcher matcher_;
  Bytes scratch_;
};

}  // namespace detail

template <MatchingSpace Space>
std::unique_ptr<Speller> make_speller(const Forest& labels, std::optional<Count> max_gap) {
  return std::make_unique<detail::SpellerOf<Space>>(labels, max_gap);
}

template <MatchingSpace Space>
void search_part(const Forest& part, const PatternLimits& scope, PartWalk& walk) {
  const Space space(part, scope);
  std::optional<typename Space::Matcher> matcher;
  walk.set_locator(scope.locates ? &matcher.emplace(space) : nullptr);
  search(space, walk, walk);
}

}  // namespace sentei
