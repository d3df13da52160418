#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/requests/features.h"
#include "lib/requests/request.h"

namespace sentei {

/// A request bound to one corpus: its tests as tables of codes, and the order in which to look for
/// its nodes. It is shared by all threads.
class RequestPlan {
 public:
  /// Which codes of one cell pass.
  struct Mask {
    CellId cell;
    std::vector<std::uint8_t> passes;
  };
  /// The number of each code's value, so that values are compared as numbers.
  struct Values {
    CellId cell;
    std::vector<std::uint32_t> numbers;
  };

  struct Check {
    const Clause* clause;
    std::vector<std::vector<Mask>> alternatives;
    std::array<const Values*, 2> values{};
    std::optional<MetaKey> key;
  };

  /// Where the candidates for a node come from, given an `origin` that is matched already.
  enum class Source : std::uint8_t { kHead, kWindow, kChildren, kAncestors, kDescendants, kAll };

  struct Move {
    Count node = kNone;
    Source source = Source::kAll;
    Count origin = kNone;
    std::int64_t least = 0;  ///< The ends of a window, from the origin.
    std::int64_t most = 0;
    std::vector<const Check*> checks;  ///< Those that this node completes.
    std::vector<Count> rivals;         ///< The earlier nodes that it must differ from.
  };

  /// How to match one item.
  struct Route {
    std::vector<const Check*> checks;  ///< Those that need none of its own nodes.
    std::vector<Move> moves;
    bool is_negative = false;
  };

  /// Borrows both.
  RequestPlan(const StoredCorpus& corpus, const Request& request, const PartPlace& place);
  RequestPlan(const RequestPlan&) = delete;
  RequestPlan& operator=(const RequestPlan&) = delete;

  [[nodiscard]] const Request& request() const { return request_; }
  [[nodiscard]] const Route& pattern() const { return pattern_; }
  [[nodiscard]] const std::vector<Route>& filters() const { return filters_; }
  /// The rarest test that some word of every matching record passes, or null if there is none.
  [[nodiscard]] const Mask* sieve() const { return sieve_; }
  /// Tells of tests that nothing in the corpus passes, which are mostly slips. Each test has a
  /// place, which is empty if something passes it.
  [[nodiscard]] const std::vector<std::string>& doubts() const { return doubts_; }

 private:
  [[nodiscard]] std::vector<Mask> bind(const std::vector<FeatureTest>& tests);
  [[nodiscard]] const Check& bind(const Clause& clause);
  [[nodiscard]] const Values& values_of(const std::string& feature);
  [[nodiscard]] double share_passing(const Mask& mask) const;
  [[nodiscard]] std::vector<double> shares_of_nodes(const std::vector<const Check*>& checks,
                                                    bool sets_sieve);
  [[nodiscard]] Route route(const Request::Item& item, std::vector<Count> matched);

  const StoredCorpus& corpus_;
  const Request& request_;
  PartPlace place_;
  std::deque<Check> checks_;
  Vocabulary compared_;
  std::map<std::string, Values> values_;
  std::vector<std::string> doubts_;
  const Mask* sieve_ = nullptr;
  Route pattern_;
  std::vector<Route> filters_;
};

}  // namespace sentei
