#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lib/distributed/redundancy.h"
#include "lib/mining/mining_plan.h"
#include "lib/search/level_wise.h"

namespace sentei {

/// Stands where a pattern space does in `run_plan`. Its searches go level by level.
class SummedSpace final : public Parts {
 public:
  /// Every pass of a ranking costs rounds, so it takes few.
  static constexpr Count kFloorFall = 4;

  class Text {
   public:
    explicit Text(const SummedSpace& space) : speller_(*space.speller_) {}
    void set(std::size_t size, const Step& step) { speller_.set(size, step); }
    [[nodiscard]] std::size_t max_length() const { return speller_.max_length(); }
    char* write(char* out) const { return speller_.write(out); }

   private:
    Speller& speller_;
  };

  /// Borrows all but the layout. `labels` is the lexicon's forest.
  SummedSpace(const Kind& kind, const Forest& labels, const MiningPlan& plan, Cluster& cluster,
              const RoundSetup& setup, const SumLayout& layout);

  template <Criterion C, Sink S>
  friend void search(SummedSpace& space, const C& criterion, S& sink,
                     const SearchControl& control) {
    if (space.plan_.scope().condense == Condense::kAll)
      return search_by_levels(space.known_, criterion, sink, control);
    search_by_levels(space.known_, space.condensed(AllOf().add(criterion)), sink, control);
  }

  std::vector<std::string> sum_round(const Frontier& frontier) override;
  std::vector<LabelId> labels(const Candidate& candidate) override {
    return speller_->labels(candidate);
  }

 private:
  /// Adds the criterion of being closed or maximal, which may take a search of its own.
  AllOf condensed(AllOf criteria);

  const Kind& kind_;
  bool is_directed_;
  const MiningPlan& plan_;
  Cluster& cluster_;
  const RoundSetup& setup_;
  std::unique_ptr<Speller> speller_;
  KnownPatterns known_;
  std::optional<Redundancy> redundancy_;
  Count redundancy_floor_ = kNone;  // It is known for patterns with this much support.
};

}  // namespace sentei
