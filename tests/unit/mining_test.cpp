#include <algorithm>

#include "tests/unit/subjects.h"

namespace sentei::test {
namespace {

class Mining : public SubjectTest {};

TEST_P(Mining, ListsAndCountsWhatBruteForceFinds) {
  for_each_corpus([](const Forest& forest, const Census& census, MiningJob job, Random&) {
    const std::vector<std::string> expected = expected_rows(census, job);
    EXPECT_EQ(sorted(rows(forest, job)), sorted(expected));
    job.count_only = true;
    EXPECT_EQ(output_of(kind().mine, forest, job), std::to_string(expected.size()) + '\n');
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
    job.columns = {"occurrences", "records"};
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
    const std::string alone = output_of(kind().mine, forest, job, 1);
    for (const std::size_t threads : {1, 2, 8}) {
      EXPECT_EQ(output_of(kind().mine, forest, job, threads, stressful_control()), alone);
    }
  });
}

TEST_P(Mining, MatchingFindsEachPatternInExactlyItsRecords) {
  for_each_corpus(
      [](const Forest& forest, const Census& census, const MiningJob& job, Random& random) {
        // Patterns of another corpus too, many of which are absent from this one.
        Census listed = GetParam().oracle(random_forest(random, GetParam().shape), job.scope);
        listed.insert(census.begin(), census.end());
        PatternList list;
        for (const auto& [text, known] : listed) {
          if (random.one_in(3)) list.texts.push_back(text);
        }
        const auto matches = kind().match(forest, list, {job.scope.max_gap}, {});
        for (std::size_t i = 0; i < list.texts.size(); ++i) {
          const auto known = census.find(std::string(list.texts[i]));
          const std::span<const RecordId> records = matches->records(i);
          ASSERT_EQ(std::set(records.begin(), records.end()),
                    known == census.end() ? std::set<RecordId>() : known->second.records)
              << list.texts[i];
          if (records.empty() || GetParam().shape.events) continue;
          // The words marked are those of whole matches.
          const std::vector<NodeId> words = matches->words(i, records.back());
          std::set<NodeId> in_a_match;
          for (const std::set<NodeId>& match : known->second.matches) {
            if (std::ranges::all_of(
                    match, [&](NodeId node) { return std::ranges::count(words, node) > 0; })) {
              in_a_match.insert(match.begin(), match.end());
            }
          }
          ASSERT_FALSE(in_a_match.empty()) << list.texts[i];
          if (kind().view != View::kSets) {
            ASSERT_EQ(in_a_match.size(), words.size()) << list.texts[i];
          }
        }
      });
}

INSTANTIATE_TEST_SUITE_P(Kinds, Mining, testing::ValuesIn(subjects()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace sentei::test
