#pragma once

#include <vector>

#include "lib/mining/measures.h"
#include "lib/mining/ranking.h"
#include "lib/mining/row_sink.h"

namespace sentei {

/// Prunes what cannot enter a ranking. A descendant scores no more than the bound, and as it is
/// larger it loses a tie; without that, every subtree of one sentence would be explored.
struct BeatsRanking {
  const Measures* measures;
  const Ranking* ranking;

  [[nodiscard]] Verdict judge(const Candidate& candidate, Evidence& evidence) const {
    if (ranking->keeps_all()) return Verdict::kReport;
    const Score::Rating rating = measures->rate(candidate, evidence);
    return verdict_of(ranking->bar().admits(rating.score, candidate.size()),
                      ranking->bar().admits(rating.bound, candidate.size() + 1));
  }
};

/// Puts each pattern's row in a ranking.
template <SpeltSpace Space>
class RankingSink {
 public:
  class Writer {
   public:
    Writer(const Space& space, const PatternTable& table, const Measures& measures,
           Ranking& ranking)
        : rows_(space, table), measures_(measures), ranking_(ranking) {}

    void enter(const Candidate& candidate) { rows_.enter(candidate); }

    void report(const Candidate& candidate, Evidence& evidence, Bytes& /*out*/) {
      row_.clear();
      rows_.report(candidate, evidence, row_);
      pending_.emplace_back(measures_.rate(candidate, evidence).score, candidate.size(),
                            rows_.pattern(), view(row_));
      // With no bar to raise, rows can wait and spare the lock.
      if (!ranking_.keeps_all() || pending_.size() == kBatch) flush();
    }

    void flush() { ranking_.offer(pending_); }

   private:
    static constexpr std::size_t kBatch = 1024;

    typename RowSink<Space>::Writer rows_;
    const Measures& measures_;
    Ranking& ranking_;
    Bytes row_;
    std::vector<RankedRow> pending_;
  };

  RankingSink(const Space& space, const PatternTable& table, const Measures& measures,
              Ranking& ranking)
      : space_(space), table_(table), measures_(measures), ranking_(ranking) {}

  [[nodiscard]] Writer writer() const { return {space_, table_, measures_, ranking_}; }
  static void collect(Writer& writer) { writer.flush(); }

 private:
  const Space& space_;
  const PatternTable& table_;
  const Measures& measures_;
  Ranking& ranking_;
};

}  // namespace sentei
