#include <gtest/gtest.h>

#include <algorithm>

#include "miners/kinds.h"
#include "tests/unit/oracles.h"

namespace sentei::test {
namespace {

/// A miner with its oracle and a family of random corpora.
struct Subject {
  const char* name;
  const Kind& kind;
  Census (*oracle)(const Forest&, const Scope&);
  ForestShape shape;
  unsigned seeds = 120;
};

class Mining : public testing::TestWithParam<Subject> {
 protected:
  /// Calls `check(forest, census, job, random)` for each seed, with random limits in the job.
  template <class Check>
  void for_each_corpus(Check check) {
    for (unsigned seed = 0; seed < GetParam().seeds && !HasFailure(); ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      const SimdChoice simd(seed);
      Random random(seed);
      const Forest forest = random_forest(random, GetParam().shape);
      MiningJob job;
      job.scope.min_support = random.between(1, 3);
      job.min_size = random.one_in(3) ? random.between(2, 3) : 1;
      job.scope.max_size = random.one_in(3) ? job.min_size + random.between(0, 2) : kAnySize;
      job.scope.short_cuts = !random.one_in(4);
      if (&GetParam().kind != &tree_kind())
        job.scope.condense = static_cast<Condense>(random.between(0, 2));
      if (&GetParam().kind == &sequence_kind() && random.one_in(2))
        job.scope.max_gap = random.between(0, 2);
      check(forest, GetParam().oracle(forest, job.scope), job, random);
    }
  }

  static std::vector<std::string> rows(const Forest& forest, const MiningJob& job) {
    return rows_of(GetParam().kind.mine, forest, job);
  }
};

TEST_P(Mining, ListsAndCountsWhatBruteForceFinds) {
  for_each_corpus([](const Forest& forest, const Census& census, MiningJob job, Random&) {
    const std::vector<std::string> expected = expected_rows(census, job);
    EXPECT_EQ(sorted(rows(forest, job)), sorted(expected));
    job.count_only = true;
    EXPECT_EQ(output_of(GetParam().kind.mine, forest, job), std::to_string(expected.size()) + '\n');
  });
}

TEST_P(Mining, RanksAsBruteForceDoes) {
  for_each_corpus([](const Forest& forest, const Census& census, MiningJob job, Random& random) {
    job.sort = true;
    EXPECT_EQ(rows(forest, job), expected_rows(census, job));
    job.top = random.between(1, 40);
    EXPECT_EQ(rows(forest, job), expected_rows(census, job));
  });
}

TEST_P(Mining, KnowsWhereEachPatternOccurs) {
  for_each_corpus([](const Forest& forest, const Census& census, MiningJob job, Random&) {
    job.table = PatternTable("tsv", {"occurrences", "records"});
    std::vector<std::string> expected = expected_rows(census, job);
    for (std::string& row : expected) {
      const Known& known = census.at(row.substr(row.rfind('\t') + 1));
      row += '\t' + std::to_string(known.starts.size());
      char separator = '\t';
      for (const RecordId record : known.records) {
        row += std::exchange(separator, ',') + std::to_string(record + 1);
      }
    }
    EXPECT_EQ(sorted(rows(forest, job)), sorted(expected));
  });
}

TEST_P(Mining, WritesTheSameBytesHoweverTheWorkIsSplit) {
  for_each_corpus([](const Forest& forest, const Census&, const MiningJob& job, Random&) {
    const std::string alone = output_of(GetParam().kind.mine, forest, job, 1);
    for (const std::size_t threads : {1, 2, 8}) {
      EXPECT_EQ(output_of(GetParam().kind.mine, forest, job, threads, stressful_control()), alone);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(
    Kinds, Mining,
    testing::Values(
        Subject{"Itemsets", itemset_kind(), all_itemsets, {.max_nodes = 14, .labels = 9}},
        Subject{"ItemsetsWithLayers",
                itemset_kind(),
                all_itemsets,
                {.labels = 4, .layers = 2, .events = true}},
        // More perfect items than one family of rows takes.
        Subject{"LongItemsets",
                itemset_kind(),
                all_itemsets,
                {.records = 3, .max_nodes = 40, .labels = 12},
                18},
        // Columns of several vectors.
        Subject{"DenseItemsets",
                itemset_kind(),
                all_itemsets,
                {.records = 1500, .max_nodes = 8, .labels = 6},
                12},
        // Too many items for columns.
        Subject{"SparseItemsets",
                itemset_kind(),
                all_itemsets,
                {.records = 1200, .max_nodes = 5, .labels = 300, .stars = true},
                12},
        Subject{"Sequences", sequence_kind(), all_subsequences, {.max_nodes = 9}},
        Subject{"SequencesOfEvents",
                sequence_kind(),
                all_subsequences,
                {.records = 5, .max_nodes = 9, .events = true},
                240},
        Subject{"SequencesWithLayers",
                sequence_kind(),
                all_subsequences,
                {.max_nodes = 5, .layers = 2}},
        Subject{"SequencesOfManyItems",
                sequence_kind(),
                all_subsequences,
                {.records = 400, .max_nodes = 5, .labels = 70, .stars = true, .events = true},
                18},
        Subject{"Trees", tree_kind(), all_subtrees, {.max_nodes = 10, .labels = 2}},
        Subject{"TreesWithEdges", tree_kind(), all_subtrees, {.labels = 2, .edge_labels = 2}},
        Subject{"TreesWithLayers",
                tree_kind(),
                all_subtrees,
                {.max_nodes = 6, .labels = 2, .edge_labels = 2, .layers = 2}},
        // More branches under one label than there are codes, and sets longer than a counter holds.
        Subject{"TreesWithManyLabels",
                tree_kind(),
                all_subtrees,
                {.records = 300, .max_nodes = 5, .labels = 60, .stars = true},
                9},
        Subject{"TreesWithManyLabelsInLayers",
                tree_kind(),
                all_subtrees,
                {.records = 150, .max_nodes = 4, .labels = 30, .layers = 2, .stars = true},
                9},
        Subject{"WideTrees",
                tree_kind(),
                all_subtrees,
                {.records = 4, .max_nodes = 13, .labels = 2, .stars = true},
                9}),
    [](const auto& instance) { return instance.param.name; });

}  // namespace
}  // namespace sentei::test
