#pragma once

#include <vector>

#include "lib/mining/ranking.h"
#include "lib/mining/row_sink.h"

namespace sentei {

/// Prunes what cannot enter a ranking by support: a descendant is larger and no more frequent.
class BeatsRanking {
 public:
  explicit BeatsRanking(const Ranking& ranking) : ranking_(&ranking) {}

  [[nodiscard]] Count min_support() const {
    return static_cast<Count>(std::max(ranking_->bar(), 1.0));
  }
  [[nodiscard]] Verdict judge(const Candidate& candidate) const {
    return ranking_->admits(candidate.support, candidate.size()) ? Verdict::kReport
                                                                 : Verdict::kPrune;
  }

 private:
  const Ranking* ranking_;
};

/// Puts each pattern's row in a ranking.
template <PatternSpace Space>
class RankingSink {
 public:
  class Writer {
   public:
    Writer(const Space& space, const PatternTable& table, Ranking& ranking)
        : rows_(space, table), ranking_(ranking) {}

    void enter(const Candidate& candidate) { rows_.enter(candidate); }

    void report(const Candidate& candidate, Evidence& evidence, Bytes& /*out*/) {
      row_.clear();
      rows_.report(candidate, evidence, row_);
      pending_.emplace_back(candidate.support, candidate.size(), rows_.pattern(), view(row_));
      // With no bar to raise, rows can wait and spare the lock.
      if (!ranking_.keeps_all() || pending_.size() == kBatch) flush();
    }

    void flush() { ranking_.offer(pending_); }

   private:
    static constexpr std::size_t kBatch = 1024;

    typename RowSink<Space>::Writer rows_;
    Ranking& ranking_;
    Bytes row_;
    std::vector<RankedRow> pending_;
  };

  RankingSink(const Space& space, const PatternTable& table, Ranking& ranking)
      : space_(space), table_(table), ranking_(ranking) {}

  [[nodiscard]] Writer writer() const { return {space_, table_, ranking_}; }
  static void collect(Writer& writer) { writer.flush(); }

 private:
  const Space& space_;
  const PatternTable& table_;
  Ranking& ranking_;
};

}  // namespace sentei
