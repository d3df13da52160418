// The Jaccard similarity of two trees' pairs of pq-grams (Otaka and Koga), plain or spaced.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/similarity/bag_cost.h"
#include "lib/similarity/pair_sweep.h"
#include "lib/similarity/posting_filter.h"

namespace sentei {
namespace {

/// A one-node tree has no pairs, so its one feature is its gram.
class PairReader final : public FeatureReader {
 public:
  PairReader(const SimilarityOptions& options, bool spaced)
      : spaced_(spaced), grams_(options.p, options.q), sweep_(spaced) {}

  const Bag& read(const Tree& tree) override {
    grams_.read(tree);
    if (grams_.occurrences().size() == 1) return grams_.bag();
    pairs_.clear();
    sweep_.run(tree, grams_,
               [&](GramPair pair, Count count) { pairs_.add(pair.hash(grams_), count); });
    return pairs_;
  }

  std::vector<std::string> spell(const HashedTrees& trees, RecordId record) override {
    std::vector<std::string> grams = grams_.spell(trees, record);
    if (grams_.occurrences().size() == 1) return grams;
    Tree tree;
    trees.load(record, tree);
    std::vector<std::string> texts(read(tree).members().size());
    sweep_.run(tree, grams_, [&](GramPair pair, Count /*count*/) {
      std::string& text = texts[pairs_.find(pair.hash(grams_))];
      if (!text.empty()) return;
      text = fmt::format("{}{} {} {}", pair.relation == GramPair::kTop ? "top" : "left",
                         spaced_ ? std::to_string(pair.spacing) : "", grams[pair.first],
                         grams[pair.second]);
    });
    return texts;
  }

 private:
  bool spaced_;
  Grams grams_;
  PairSweep sweep_;
  Bag pairs_;
};

/// No two trees with these grams have a higher score by bags of pairs, spaced or not.
///
/// Grams that occur a and b times in one tree, and c and d times in the other, make at most
/// min(ab, cd) <= √(ac) √(bd) shared pairs. Summed over all grams, that is half a square.
double most_alike_by_pairs(const Bag& first, const Bag& second) {
  if (first.total() == 1 || second.total() == 1) return 1;
  double roots = 0;
  for (const auto [hash, count] : second.members()) {
    const std::uint32_t own = first.find(hash);
    if (own != kNone) roots += std::sqrt(static_cast<double>(count * first.members()[own].count));
  }
  const std::uint64_t first_pairs = first.total() * (first.total() - 1) / 2;
  const std::uint64_t second_pairs = second.total() * (second.total() - 1) / 2;
  const auto shared = static_cast<std::uint64_t>(std::ceil(roots * roots / 2));
  return Bag::jaccard(std::min({shared, first_pairs, second_pairs}), first_pairs, second_pairs);
}

class PairCost final : public BagCost {
 public:
  explicit PairCost(const SimilarityOptions& options)
      : BagCost(options),
        counts_repeats_(!options.set),
        first_grams_(options.p, options.q),
        second_grams_(options.p, options.q) {}

  void set_first(const Tree& first) override {
    BagCost::set_first(first);
    if (counts_repeats_) first_grams_.read(first);
  }
  [[nodiscard]] bool has_bound() const override { return counts_repeats_; }
  double bound(const Tree& second, double /*most*/) override {
    second_grams_.read(second);
    return 0 - most_alike_by_pairs(first_grams_.bag(), second_grams_.bag());
  }

 private:
  bool counts_repeats_;
  Grams first_grams_;
  Grams second_grams_;
};

void check_gram_counts(const HashedTrees& trees, const SimilarityOptions& options) {
  constexpr std::size_t kMaxGrams = 20'000;
  constexpr std::size_t kMaxDistinctGrams = 3000;
  const auto figure = [](std::size_t count) { return grouped(std::to_string(count)); };
  Grams grams(options.p, options.q);
  Tree tree;
  for (RecordId record = 0; record < trees.count(); ++record) {
    if (std::size_t{trees.size(record)} * (options.q + 1) <= kMaxDistinctGrams) continue;
    trees.load(record, tree);
    grams.read(tree);
    const std::size_t distinct = grams.bag().members().size();
    if (grams.bag().total() <= kMaxGrams && distinct <= kMaxDistinctGrams) continue;
    throw Error(mention(
        "record {} has {} and {} grams, {} of them distinct, and pairs are counted for at most {} "
        "and {}; use `measure` grams, or in compare and grams `hashes` N `sketch` two-smallest",
        trees.forest().number(record), counted(trees.size(record), "node"),
        figure(grams.bag().total()), figure(distinct), figure(kMaxGrams),
        figure(kMaxDistinctGrams)));
  }
}

template <bool kSpaced>
constexpr SimilarityMeasure pair_measure(std::string_view name) {
  return {.name = name,
          .takes_two_smallest = !kSpaced,
          .make_features = make_part<FeatureReader, PairReader, kSpaced>,
          .make_cost_function = make_part<CostFunction, PairCost>,
          .make_filter = make_gram_pair_filter,
          .check_sizes = check_gram_counts,
          .time_of_node = 70,
          .time_of_cost = [](double nodes, double /*most*/) { return 20 * nodes * nodes; }};
}

}  // namespace

constinit const SimilarityMeasure kPairMeasure = pair_measure<false>("pairs");
constinit const SimilarityMeasure kSpacedPairMeasure = pair_measure<true>("spaced-pairs");

}  // namespace sentei
