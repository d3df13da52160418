#include "lib/mining/pattern_columns.h"

#include <algorithm>
#include <array>

#include "lib/criteria/min_documents.h"
#include "lib/mining/examples.h"
#include "lib/mining/measures.h"
#include "lib/query/phrase.h"

namespace sentei {
namespace {

void write_records(const Measures& of, const RowSubject& subject, Table::Row& row) {
  std::vector<Count> numbers;
  for (const RecordId record : subject.evidence.records())
    numbers.push_back(of.forest().number(record));
  row.integers(numbers);
}

void write_ids(const Measures& of, const RowSubject& subject, Table::Row& row) {
  std::vector<std::string> ids;
  for (const RecordId record : subject.evidence.records()) ids.push_back(of.forest().id(record));
  row.texts(ids);
}

void write_phrase(const Measures& of, const RowSubject& subject, Table::Row& row) {
  row.text(usual_phrase(of.forest(), subject.candidate, subject.evidence, *subject.locator));
}

void write_marked_example(const Measures& of, const RowSubject& subject, Table::Row& row) {
  row.text(marked_example(of.forest(), subject, choose_examples(of, subject, 1).front()));
}

void write_example(const Measures& of, const RowSubject& subject, Table::Row& row) {
  if (of.counter() != nullptr) return write_marked_example(of, subject, row);
  row.text(of.forest().text(subject.evidence.records().front()));
}

void write_rates(const Measures& of, const RowSubject& subject, Table::Row& row) {
  const ClassCounter& counter = *of.counter();
  const double unit = counter.per() == Per::kWords ? 1e6 : 1;
  for (ClassId id = 0; const Total count : counter.count(subject.evidence))
    row.real(unit * static_cast<double>(count) / static_cast<double>(counter.size(id++)));
}

template <int kMargins>
double log_ratio(const Measures& of, const Candidate& pattern, Evidence& in) {
  const EffectSize effect = of.effect(pattern, in);
  return effect.log_ratio() + kMargins * effect.log_ratio_margin();
}

template <class Choose>
std::vector<std::string> names_of_columns(Choose is_chosen) {
  std::vector<std::string> names;
  for (const PatternColumn& column : pattern_columns()) {
    if (is_chosen(column)) names.emplace_back(column.name);
  }
  return names;
}

}  // namespace

std::span<const PatternColumn> pattern_columns() {
  using enum ColumnType;
  using enum PatternColumn::Trait;
  using M = const Measures&;
  using C = const Candidate&;
  using E = Evidence&;

  static const auto columns = std::to_array<PatternColumn>({
      {"support", kInteger, kNeverRises | kAtMostSupport,
       [](M, C pattern, E) -> double { return pattern.support; }},
      {"size", kInteger, 0, [](M, C pattern, E) { return static_cast<double>(pattern.size()); }},
      {"score", kReal, 0, [](M of, C pattern, E in) { return of.score().rate(pattern, in).score; }},
      {"p", kReal, kLowIsBest,
       [](M of, C pattern, E in) { return of.test()->p_value(pattern, in); }},
      {"occurrences", kInteger, kOptional | kNeedsOccurrences | kNeverRises,
       [](M, C, E in) { return static_cast<double>(in.occurrence_count()); }},
      {"share", kReal, kOptional | kNeverRises,
       [](M of, C pattern, E) {
         return pattern.support / static_cast<double>(of.sizes().records);
       }},
      {"per-million", kReal, kOptional | kNeedsOccurrences | kNeverRises,
       [](M of, C, E in) {
         return 1e6 * static_cast<double>(in.occurrence_count()) /
                static_cast<double>(of.sizes().words);
       }},
      {"documents", kInteger, kOptional | kNeedsDocuments | kNeverRises | kAtMostSupport,
       [](M of, C, E in) -> double { return count_documents(of.forest(), in); }},
      {"pmi", kReal, kOptional | kNeedsOccurrences | kNeedsAssociation,
       [](M of, C pattern, E in) { return of.association().pmi(pattern, in); }},
      {"logdice", kReal, kOptional | kNeedsOccurrences | kNeedsAssociation,
       [](M of, C pattern, E in) { return of.association().log_dice(pattern, in); }},
      {"rate", kReal, kOptional | kNeedsClasses | kForEachClass, nullptr, write_rates},
      {"log-ratio", kReal, kOptional | kNeedsClasses, log_ratio<0>},
      {"log-ratio-low", kReal, kOptional | kNeedsClasses, log_ratio<-1>},
      {"log-ratio-high", kReal, kOptional | kNeedsClasses, log_ratio<1>},
      {"percent-diff", kReal, kOptional | kNeedsClasses,
       [](M of, C pattern, E in) { return of.effect(pattern, in).percent_difference(); }},
      {"odds-ratio", kReal, kOptional | kNeedsClasses,
       [](M of, C pattern, E in) { return of.effect(pattern, in).odds_ratio(); }},
      {"dispersion", kReal,
       kOptional | kNeedsRecords | kNeedsOccurrences | kNeedsDocuments | kNeedsDispersion |
           kLowIsBest,
       [](M of, C pattern, E in) { return of.dispersion().of(in, of.favoured(pattern, in)); }},
      {"records", kIntegers, kOptional | kNeedsRecords, nullptr, write_records},
      {"ids", kTexts, kOptional | kNeedsRecords, nullptr, write_ids},
      {"phrase", kText, kOptional | kNeedsRecords | kNeedsText | kNeedsLocator, nullptr,
       write_phrase},
      {"example", kText, kOptional | kNeedsRecords | kNeedsText, nullptr, write_example},
      {"marked-example", kText, kOptional | kNeedsRecords | kNeedsText | kNeedsLocator, nullptr,
       write_marked_example},
  });
  return columns;
}

const PatternColumn* pattern_column(std::string_view name) {
  const auto column = std::ranges::find(pattern_columns(), name, &PatternColumn::name);
  return column == pattern_columns().end() ? nullptr : &*column;
}

const std::vector<std::string>& optional_column_names() {
  static const std::vector<std::string> names = names_of_columns(
      [](const PatternColumn& column) { return column.has(PatternColumn::kOptional); });
  return names;
}

const std::vector<std::string>& numeric_column_names() {
  static const std::vector<std::string> names =
      names_of_columns([](const PatternColumn& column) { return column.measure != nullptr; });
  return names;
}

}  // namespace sentei
