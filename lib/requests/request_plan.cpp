#include "lib/requests/request_plan.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "lib/base/unicode.h"

namespace sentei {
namespace {

using PlannedMove = RequestPlan::Move;

/// About how many candidates a move has in a sentence.
double breadth_of(const PlannedMove& move) {
  constexpr std::array<double, 6> kBySource{1, 0, 3, 4, 8, 20};
  if (move.source != RequestPlan::Source::kWindow)
    return kBySource[static_cast<std::size_t>(move.source)];
  return std::min(static_cast<double>(move.most - move.least + 1), kBySource.back() - 1);
}

/// The move that a clause offers from one of its nodes to the other.
PlannedMove move_along(const Clause& clause, bool is_forward) {
  using enum RequestPlan::Source;
  PlannedMove move{is_forward ? clause.second : clause.first, kAll,
                   is_forward ? clause.first : clause.second};
  if (clause.kind == Clause::Kind::kEdge) move.source = is_forward ? kChildren : kHead;
  if (clause.kind == Clause::Kind::kDominance) move.source = is_forward ? kDescendants : kAncestors;
  if (clause.kind == Clause::Kind::kDelta || clause.kind == Clause::Kind::kLength) {
    const std::int64_t least = clause.kind == Clause::Kind::kDelta ? clause.least : -clause.most;
    move.source = kWindow;
    move.least = is_forward ? least : -clause.most;
    move.most = is_forward ? clause.most : -least;
  }
  return move;
}

/// The move that leaves the fewest partial matches.
PlannedMove best_move(const Request::Item& item, const std::vector<bool>& is_matched,
                      const std::vector<double>& shares) {
  std::optional<PlannedMove> best;
  const auto offer = [&](const PlannedMove& move) {
    if (is_matched[move.node]) return;
    if (!best || shares[move.node] * breadth_of(move) < shares[best->node] * breadth_of(*best))
      best = move;
  };
  for (const Count node : item.nodes) offer({node});
  for (const Clause& clause : item.clauses) {
    if (clause.second == kNone) continue;
    if (is_matched[clause.first]) offer(move_along(clause, true));
    if (is_matched[clause.second]) offer(move_along(clause, false));
  }
  return best.value_or(PlannedMove{});
}

}  // namespace

RequestPlan::RequestPlan(const StoredCorpus& corpus, const Request& request, const PartPlace& place)
    : corpus_(corpus), request_(request), place_(place), pattern_(route(request.pattern, {})) {
  for (const Request::Item& filter : request.filters)
    filters_.push_back(route(filter, request.pattern.nodes));
}

std::vector<RequestPlan::Mask> RequestPlan::bind(const std::vector<FeatureTest>& tests) {
  std::vector<Mask> masks;
  for (const auto& [name, test] : tests) {
    const NodeFeature feature(corpus_, name, place_);
    std::vector<std::uint8_t> passes = feature.passes(test);
    std::string& doubt = doubts_.emplace_back();
    if (test.sense != ValueTest::Sense::kAbsent && std::ranges::count(passes, 1) == 0) {
      const bool is_plain = test.sense == ValueTest::Sense::kAnyOf && test.expressions.empty();
      const std::string what = feature.cell() == CellId::kDeprel ? "relation" : name;
      doubt = is_plain ? fmt::format("no node has the {} {}", what,
                                     excerpt(fmt::to_string(fmt::join(test.values, "|"))))
                       : fmt::format("no node passes the test of its {}", what);
    }
    const auto same = std::ranges::find(masks, feature.cell(), &Mask::cell);
    if (same == masks.end()) {
      masks.push_back({feature.cell(), std::move(passes)});
    } else {
      for (std::size_t code = 0; code < passes.size(); ++code) same->passes[code] &= passes[code];
    }
  }
  // The first cells are the ones that need no unpacking.
  std::ranges::sort(masks, {}, &Mask::cell);
  return masks;
}

const RequestPlan::Values& RequestPlan::values_of(const std::string& feature) {
  if (!values_.contains(feature)) {
    const NodeFeature bound(corpus_, feature, place_);
    values_.emplace(feature, Values{bound.cell(), bound.numbered(compared_)});
  }
  return values_.at(feature);
}

const RequestPlan::Check& RequestPlan::bind(const Clause& clause) {
  Check& check = checks_.emplace_back(Check{&clause});
  if (clause.kind == Clause::Kind::kMeta) {
    const MetaKey& key = check.key.emplace(corpus_, clause.alternatives[0][0].feature, place_);
    doubts_.push_back(key.is_known() ? "" : key.why_unknown());
  } else if (clause.kind == Clause::Kind::kSameValue || clause.kind == Clause::Kind::kOtherValue) {
    check.values = {&values_of(clause.features[0]), &values_of(clause.features[1])};
  } else {
    for (const auto& tests : clause.alternatives) check.alternatives.push_back(bind(tests));
  }
  return check;
}

double RequestPlan::share_passing(const Mask& mask) const {
  constexpr std::size_t kSample = 8192;
  const NumberColumn& column =
      corpus_.table(Part::kNodes).cells[static_cast<std::size_t>(mask.cell)];
  const auto passing = column.slice(0, std::min(kSample, column.size())).visit([&](auto codes) {
    return std::ranges::count_if(codes, [&](auto code) { return mask.passes[code] != 0; });
  });
  // Among tests that the sample never passes, the share of the dictionary decides.
  const double unseen = static_cast<double>(std::ranges::count(mask.passes, 1)) /
                        static_cast<double>(mask.passes.size());
  return (static_cast<double>(passing) + unseen) / (kSample + 1);
}

std::vector<double> RequestPlan::shares_of_nodes(const std::vector<const Check*>& checks,
                                                 bool sets_sieve) {
  std::vector<double> shares(request_.names.size(), 1);
  double rarest = 1;
  for (const Check* const check : checks) {
    if (check->alternatives.size() != 1) continue;
    for (const Mask& mask : check->alternatives[0]) {
      const double share = share_passing(mask);
      if (check->clause->kind != Clause::Kind::kOutgoing)
        shares[check->clause->first] = std::min(shares[check->clause->first], share);
      if (!sets_sieve || share >= rarest || mask.passes[0] != 0) continue;
      rarest = share;
      sieve_ = &mask;
    }
  }
  return shares;
}

RequestPlan::Route RequestPlan::route(const Request::Item& item, std::vector<Count> matched) {
  std::vector<const Check*> waiting;
  waiting.reserve(item.clauses.size());
  for (const Clause& clause : item.clauses) waiting.push_back(&bind(clause));
  const std::vector<double> shares = shares_of_nodes(waiting, &item == &request_.pattern);

  std::vector<bool> is_matched(request_.names.size());
  for (const Count node : matched) is_matched[node] = true;
  const auto take_ready_checks = [&] {
    const auto ready =
        std::stable_partition(waiting.begin(), waiting.end(), [&](const Check* check) {
          const Clause& clause = *check->clause;
          return (clause.first != kNone && !is_matched[clause.first]) ||
                 (clause.second != kNone && !is_matched[clause.second]);
        });
    std::vector<const Check*> checks(ready, waiting.end());
    waiting.erase(ready, waiting.end());
    // The kinds are declared with the cheap and telling ones first.
    std::ranges::stable_sort(checks, {}, [](const Check* check) { return check->clause->kind; });
    return checks;
  };

  Route route{take_ready_checks(), {}, item.is_negative};
  while (route.moves.size() < item.nodes.size()) {
    Move& move = route.moves.emplace_back(best_move(item, is_matched, shares));
    is_matched[move.node] = true;
    move.checks = take_ready_checks();
    for (const Count earlier : matched) {
      if (!request_.may_share(earlier) && !request_.may_share(move.node))
        move.rivals.push_back(earlier);
    }
    matched.push_back(move.node);
  }
  return route;
}

}  // namespace sentei
