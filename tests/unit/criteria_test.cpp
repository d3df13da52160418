// Every criterion, alone and combined, against mining everything and then filtering.

#include <algorithm>

#include "lib/base/strings.h"
#include "lib/criteria/fisher.h"
#include "lib/criteria/score.h"
#include "tests/unit/subjects.h"

namespace sentei::test {
namespace {

class Criteria : public SubjectTest {};

std::size_t documents_of(const Forest& forest, const Known& known) {
  std::set<Count> documents;
  for (const RecordId record : known.records) documents.insert(forest.document(record));
  return documents.size();
}

ClassCounts counts_of(const Forest& forest, const ClassCounter& counter, const Known& known) {
  std::set<std::tuple<ClassId, Count, std::size_t>> units;
  for (const auto& [record, start] : known.starts) {
    units.emplace(counter.classes().of(record),
                  counter.per() == Per::kDocuments ? forest.document(record) : record,
                  counter.per() == Per::kWords ? start : 0);
  }
  ClassCounts counts(counter.classes().count());
  for (const auto& unit : units) ++counts[std::get<0>(unit)];
  return counts;
}

/// Tarone's level, by trying every divisor and every split of each support.
double corrected_level(const FisherTest& test, double alpha, const std::vector<Count>& supports) {
  std::map<Count, double> least;
  for (const Count support : supports) {
    if (!least.emplace(support, 1).second) continue;
    for (Count first = 0; first <= std::min<Count>(support, test.counter().size(0)); ++first) {
      if (support - first > test.counter().size(1)) continue;
      least[support] = std::min(least[support], test.p_value(first, support - first));
    }
  }
  for (long divisor = 1; true; ++divisor) {
    const double level = alpha / static_cast<double>(divisor);
    const auto testable = [&](Count support) { return least[support] <= level; };
    if (std::ranges::count_if(supports, testable) <= divisor) return level;
  }
}

std::vector<std::string> filtered(const Forest& forest, Census census, MiningJob job) {
  const auto holds_any = [](const std::set<std::string>& labels,
                            const std::vector<std::string>& names) {
    return std::ranges::any_of(names,
                               [&](const std::string& name) { return labels.contains(name); });
  };
  std::erase_if(census,
                [&](const auto& entry) { return holds_any(entry.second.labels, job.excludes); });
  const auto top = std::exchange(job.top, std::nullopt);
  const auto known = [&](const std::string& row) -> const Known& {
    return census.at(row.substr(row.rfind('\t') + 1));
  };
  std::vector<std::string> rows = expected_rows(census, job);
  for (const std::string& name : job.contains) {
    std::erase_if(rows, [&](const std::string& row) { return !known(row).labels.contains(name); });
  }
  std::erase_if(rows, [&](const std::string& row) {
    return !job.roots.empty() && !holds_any(known(row).root_labels, job.roots);
  });

  std::erase_if(rows, [&](const std::string& row) {
    return documents_of(forest, known(row)) < job.min_documents;
  });

  const ClassCounter classes(forest, job.per);
  if (job.significance) {
    const FisherTest test(classes);
    std::vector<Count> supports;
    supports.reserve(rows.size());
    for (const std::string& row : rows) {
      const ClassCounts counts = counts_of(forest, classes, known(row));
      supports.push_back(counts[0] + counts[1]);
    }
    const double level = corrected_level(test, *job.significance, supports);
    std::erase_if(rows, [&](const std::string& row) {
      const ClassCounts counts = counts_of(forest, classes, known(row));
      return test.p_value(counts[0], counts[1]) > level;
    });
  }
  const Score score(job.by, &classes);
  std::vector<std::tuple<double, std::size_t, std::string, std::string>> ranked;
  for (const std::string& row : rows) {
    double value = job.by == "support" ? known(row).records.size()
                                       : score.rate(counts_of(forest, classes, known(row))).score;
    if (value < job.min_score) continue;
    if (job.sort_by == "documents") value = documents_of(forest, known(row));
    if (job.sort_by == "occurrences") value = known(row).starts.size();
    if (job.sort_by == "size") value = known(row).size;
    ranked.emplace_back(-value, known(row).size, row.substr(row.rfind('\t')), row);
  }
  std::sort(ranked.begin(), ranked.end());
  rows.resize(std::min(ranked.size(), top.value_or(ranked.size())));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = std::get<3>(ranked[i]);
  return rows;
}

TEST_P(Criteria, EqualMiningEverythingAndFiltering) {
  std::size_t found = 0;
  for_each_corpus([&](const Forest&, const Census&, MiningJob job, Random& random) {
    ForestShape shape = GetParam().shape;
    shape.classes = random.between(2, 3);
    shape.records = std::max(shape.records, shape.max_nodes > 10 ? 6U : 16U);
    job.per = static_cast<Per>(random.between(0, shape.events ? 0 : 2));
    shape.class_by_document = job.per == Per::kDocuments;
    const Forest forest = random_forest(random, shape);
    add_random_criteria(forest, kind().takes("--root"), random, job);

    const auto expected = filtered(forest, GetParam().oracle(forest, job.scope), job);
    std::vector<std::string> actual = rows(forest, job);
    for (std::string& row : actual) {
      const std::string_view pattern = split(row, '\t')[2];
      row.resize(static_cast<std::size_t>(pattern.end() - row.data()));
    }
    EXPECT_EQ(job.top ? actual : sorted(actual), job.top ? expected : sorted(expected));
    found += expected.size();
  });
  EXPECT_GT(found, 0);
}

INSTANTIATE_TEST_SUITE_P(Kinds, Criteria, testing::ValuesIn(subjects()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace sentei::test
