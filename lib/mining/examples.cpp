#include "lib/mining/examples.h"

#include <algorithm>
#include <tuple>

#include "lib/mining/measures.h"
#include "lib/query/marked_text.h"

namespace sentei {

std::size_t awkwardness_of(std::string_view text) {
  constexpr std::size_t kEasyLength = 60;
  return std::max(text.size(), kEasyLength) - std::min(text.size(), kEasyLength);
}

std::string marked_example(const Forest& forest, const RowSubject& subject, RecordId record) {
  const Match match = subject.locator->locate(subject.candidate.steps, record).front();
  return mark_words(forest, record, matched_words(forest, {&match, 1}));
}

std::vector<RecordId> choose_examples(const Measures& measures, const RowSubject& subject,
                                      std::size_t count) {
  const Forest& forest = measures.forest();
  const ClassCounter* const counter = measures.counter();
  const auto is_favoured = measures.favoured(subject.candidate, subject.evidence);

  std::vector<RecordId> chosen;
  const auto awkwardness = [&](RecordId record) {
    const auto same_document = [&](RecordId other) {
      return forest.document(other) == forest.document(record);
    };
    return std::tuple{std::ranges::count(chosen, record),
                      counter != nullptr && !is_favoured(counter->classes().of(record)),
                      std::ranges::count_if(chosen, same_document),
                      awkwardness_of(forest.text(record))};
  };
  const std::span<const RecordId> records = subject.evidence.records();
  while (chosen.size() < std::min(records.size(), count))
    chosen.push_back(std::ranges::min(records, {}, awkwardness));
  return chosen;
}

}  // namespace sentei
