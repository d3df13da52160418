#include "lib/distributed/summed_space.h"

#include "lib/base/packing.h"

namespace sentei {
namespace {

struct MarkingSink {
  struct Writer {
    const MarkingSink& sink;

    void enter(const Candidate& candidate) const {
      sink.speller.set(candidate.size(), candidate.steps.back());
    }
    void report(const Candidate& candidate, Evidence& /*evidence*/, Bytes& /*out*/) const {
      sink.redundancy.add(candidate, sink.known.fingerprint(), sink.speller);
    }
  };

  [[nodiscard]] Writer writer() const { return {*this}; }
  static void collect(const Writer& /*writer*/) {}

  Redundancy& redundancy;
  KnownPatterns& known;
  Speller& speller;
};

struct NotRedundant {
  const Redundancy* redundancy;
  KnownPatterns* known;

  [[nodiscard]] Verdict judge(const Candidate& candidate) const {
    return verdict_of(!redundancy->gives_way(candidate, known->fingerprint()), true);
  }
};

}  // namespace

SummedSpace::SummedSpace(const Kind& kind, const Forest& labels, const MiningPlan& plan,
                         Cluster& cluster, const RoundSetup& setup, const SumLayout& layout)
    : kind_(kind),
      is_directed_(labels.is_directed()),
      plan_(plan),
      cluster_(cluster),
      setup_(setup),
      speller_(kind.make_speller(labels, setup.max_gap)),
      known_(*this, layout, setup.tuning.frontier) {}

std::vector<std::string> SummedSpace::sum_round(const Frontier& frontier) {
  if (frontier.min_support > setup_.records) return {};
  return cluster_.ask(pack(Topic::kPatterns, setup_, frontier));
}

AllOf SummedSpace::condensed(AllOf criteria) {
  const Count floor = plan_.scope().support_to_list(criteria.min_support());
  if (floor < redundancy_floor_) {
    redundancy_floor_ = floor;
    MarkingSink sink{redundancy_.emplace(kind_, plan_.scope(), is_directed_, cluster_, setup_),
                     known_, *speller_};
    search_by_levels(known_, plan_.within_limits(floor), sink);
    sink.redundancy.finish();
  }
  return criteria.add(NotRedundant{&redundancy_.value(), &known_});
}

}  // namespace sentei
