// Mining in parts, against brute force and against the depth-first search of the whole.

#include <algorithm>

#include "lib/base/strings.h"
#include "lib/corpus/packed_forest.h"
#include "lib/criteria/search_share.h"
#include "lib/distributed/parts_miner.h"
#include "miners/kinds.h"
#include "tests/unit/subjects.h"

namespace sentei::test {
namespace {

/// Does in one process what Spark does in many.
class LoopCluster final : public Cluster {
 public:
  /// Cuts at random records, so partitions are of any size, and some are empty.
  LoopCluster(const Forest& forest, unsigned partitions, Random& random)
      : partitions_(partitions), shards_(random.between(1, 4)) {
    report_.layers = forest.layer_names();
    report_.has_undirected = !forest.is_directed();
    std::vector<RecordId> cuts{0, forest.record_count()};
    for (unsigned i = random.between(partitions, 2 * partitions); i > 1; --i)
      cuts.push_back(random.between(0, forest.record_count()));
    std::ranges::sort(cuts);
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      const Forest part = select_records(
          forest, [&](RecordId record) { return record >= cuts[i - 1] && record < cuts[i]; });
      report_.sizes.add(CorpusSizes(part));
      partitions_[(i - 1) * partitions / (cuts.size() - 1)].push_back(pack_forest(part));
    }
  }

  std::vector<std::string> ask(const std::string& question) override {
    std::vector<std::unique_ptr<Answer>> sums(shards_);
    for (auto& sum : sums) sum = start_answer(question, kind_named);
    for (const std::vector<std::string>& parts : partitions_) {
      const auto answer = start_answer(question, kind_named);
      for (const std::string& part : parts) answer->add_part(part);
      const std::vector<std::string> shards = answer->shards(shards_);
      for (std::size_t i = 0; i < shards_; ++i) {
        sums[i]->add_shard(shards[i]);
        bytes_ += shards[i].size();
      }
    }
    std::vector<std::string> conclusions(shards_);
    std::ranges::transform(sums, conclusions.begin(), &Answer::conclude);
    return conclusions;
  }

  /// With the header.
  std::vector<std::string> mine(const Kind& kind, const MiningJob& job, const RoundTuning& tuning) {
    std::string output;
    PartsMiner miner(kind, *this, report_, job, tuning);
    miner.mine({.write = [&](std::string_view bytes) { output += bytes; }});
    rounds_ = miner.rounds();
    const std::vector<std::string_view> lines = split(output, '\n');
    return {lines.begin(), lines.end() - 1};
  }

  [[nodiscard]] std::size_t rounds() const { return rounds_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  std::vector<std::vector<std::string>> partitions_;
  std::size_t shards_;
  ReadingReport report_;
  std::size_t rounds_ = 0;
  std::size_t bytes_ = 0;
};

unsigned any_partitions(Random& random) { return std::array{1U, 3U, 16U}[random.between(0, 2)]; }

/// Budgets so small that parts stop at different depths, and that the driver forgets.
RoundTuning any_tuning(Random& random) {
  return {random.between(50, 100), 1U << random.between(0, 10), 1U << random.between(0, 10),
          random.one_in(2) ? 64U << random.between(0, 4) : RoundTuning().frontier};
}

class LevelWise : public SubjectTest {};

TEST_P(LevelWise, FindsWhatBruteForceFinds) {
  const auto check = [](const Forest& forest, const Census& census, MiningJob job, Random& random) {
    job.scope.min_support = random.between(1, forest.record_count() / random.between(1, 3) + 1);
    LoopCluster cluster(forest, any_partitions(random), random);
    std::vector<std::string> rows = cluster.mine(kind(), job, any_tuning(random));
    rows.erase(rows.begin());
    EXPECT_EQ(sorted(rows), sorted(expected_rows(census, job)));
  };
  for_each_corpus(check, 3);
}

TEST_P(LevelWise, JudgesAndMeasuresAsTheWholeCorpusDoes) {
  std::size_t found = 0;
  const auto check = [&](Random& random) {
    ForestShape shape = GetParam().shape;
    shape.classes = random.between(2, 3);
    shape.records = std::max(shape.records, shape.max_nodes > 10 ? 12U : 40U);
    shape.class_by_document = random.one_in(2);
    const Forest forest = random_forest(random, shape);
    MiningJob job;
    job.scope.min_support = random.between(1, 8);
    job.scope.max_size = random.between(2, 5);
    job.per = shape.events || random.one_in(2) ? Per::kRecords : Per::kWords;
    if (random.one_in(3)) job.per = Per::kLengths;
    job.columns = {"occurrences", "share", "per-million", "documents", "pmi", "logdice"};
    job.columns.resize(random.between(0, job.columns.size()));
    if (random.one_in(2)) job.columns.insert(job.columns.begin(), {"ids", "records"});
    job.scope.condense = static_cast<Condense>(random.between(0, 2));
    add_random_criteria(forest, kind().takes("--root"), random, job);

    if (const CorpusSizes sizes(forest); sizes.samples_documents() && sizes.class_changes > 0)
      job.significance.reset();
    LoopCluster cluster(forest, any_partitions(random), random);
    const std::vector<std::string> rows = cluster.mine(kind(), job, any_tuning(random));
    const std::string whole = output_of(kind().mine, forest, job);
    const std::vector<std::string_view> lines = split(whole, '\n');
    const std::vector<std::string> expected(lines.begin(), lines.end() - 1);
    EXPECT_EQ(job.top ? rows : sorted(rows), job.top ? expected : sorted(expected));
    found += rows.size() - 1;
  };
  for_each_seed(check, 2);
  EXPECT_GT(found, 0);
}

TEST_P(LevelWise, SharesOfASearchMakeUpTheWhole) {
  const auto check = [](const Forest& forest, const Census& census, MiningJob job, Random& random) {
    std::vector<std::string> rows;
    for (Count shares = random.between(1, 5), share = 0; share < shares; ++share) {
      job.criteria = AllOf().add(SearchShare{share, shares});
      std::ranges::move(rows_of(kind().mine, forest, job), std::back_inserter(rows));
    }
    EXPECT_EQ(sorted(rows), sorted(expected_rows(census, job)));
  };
  for_each_corpus(check, 8);
}

INSTANTIATE_TEST_SUITE_P(Kinds, LevelWise, testing::ValuesIn(subjects()),
                         testing::PrintToStringParamName());

/// Each record is a root with 40 different leaves, and so holds 2^40 subtrees. Neighbours share
/// three leaves.
Forest wide_stars(RecordId records) {
  ForestBuilder builder;
  for (RecordId record = 0; record < records; ++record) {
    const LabelId label = builder.intern_label("root");
    const NodeId root = builder.add_node(kNone, &label, kNoEdge, 1);
    for (Count leaf = 0; leaf < 40; ++leaf) {
      const LabelId own = builder.intern_label(std::to_string(37 * record + leaf));
      builder.add_node(root, &own, kNoEdge, leaf + 2);
    }
    builder.end_record({.number = record + 1});
  }
  // Every leaf is frequent, so none can be dropped for its label.
  for (LabelId label = 0; label < builder.forest().labels().size(); ++label)
    builder.add_node(kNone, &label, kNoEdge, label + 1);
  builder.end_record({.number = records + 1});
  return std::move(builder).finish();
}

TEST(LevelWiseAtLowThresholds, EndsWhereMiningEachPartAloneCouldNot) {
  const Forest forest = wide_stars(16);
  MiningJob job;
  job.scope.min_support = 2;
  Random random(1);
  LoopCluster cluster(forest, 16, random);
  std::vector<std::string> rows = cluster.mine(tree_kind(), job, {});
  rows.erase(rows.begin());
  EXPECT_EQ(sorted(rows), sorted(rows_of(tree_kind().mine, forest, job)));
  EXPECT_LT(cluster.bytes(), 10'000'000);
}

TEST(LevelWiseAtHighThresholds, TakesTwoRoundsHoweverLargeThePatterns) {
  Random random(2);
  const Forest forest = random_forest(random, {.records = 2000, .max_nodes = 20, .labels = 2});
  MiningJob job;
  job.scope.min_support = 300;
  LoopCluster cluster(forest, 16, random);
  const std::vector<std::string> rows = cluster.mine(sequence_kind(), job, {});
  EXPECT_TRUE(
      std::ranges::any_of(rows, [](const std::string& row) { return holds(row, "\t8\t"); }));
  EXPECT_LE(cluster.rounds(), 2);
}

}  // namespace
}  // namespace sentei::test
