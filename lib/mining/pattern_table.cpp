#include "lib/mining/pattern_table.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

Notation notation_of(std::string_view format) {
  if (format == "fimi") return Notation::kFimi;
  return format == "spmf" ? Notation::kSpmf : Notation::kSentei;
}

}  // namespace

void PatternTable::check_columns(const MiningJob& job) {
  if (notation_of(job.format) != Notation::kSentei && !job.columns.empty()) {
    throw UsageError(mention("`columns` and `to` {} cannot be used together", job.format));
  }
  for (const std::string& name : job.columns) {
    if (std::ranges::count(optional_column_names(), name) == 0) {
      throw UsageError(mention("`columns`: {} is none of {}", excerpt(name),
                               fmt::join(optional_column_names(), ", ")));
    }
    if (std::ranges::count(job.columns, name) > 1)
      throw UsageError(mention("`columns` names ") + name + " twice");
  }
}

PatternTable::PatternTable(const MiningJob& job, const Measures& measures)
    : measures_(measures),
      notation_(notation_of(job.format)),
      table_(parse_table_format(notation_ == Notation::kSentei ? job.format : "tsv"), lay_out(job)),
      plain_(notation_ != Notation::kSentei || (job.format == "tsv" && writers_.empty())),
      needs_locator_(job.has_column_with(PatternColumn::kNeedsLocator) ||
                     (job.needs_classes() && job.has_column("example"))) {}

PatternTable::Headings PatternTable::lay_out(const MiningJob& job) {
  check_columns(job);
  Headings headings{{"support", ColumnType::kInteger},
                    {"size", ColumnType::kInteger},
                    {"pattern", ColumnType::kPattern}};
  std::vector<std::string> extra = job.columns;
  if (measures_.counter() != nullptr) {
    add_contrast(headings);
    if (std::ranges::count(extra, "documents") == 0) extra.insert(extra.begin(), "documents");
  }
  if (std::ranges::count(optional_column_names(), job.sort_by) >
      std::ranges::count(extra, job.sort_by))
    extra.push_back(job.sort_by);
  for (const std::string& name : extra) add_column(*pattern_column(name), headings);
  for (const PatternColumn* const column : job.own_columns) add_column(*column, headings);
  return headings;
}

void PatternTable::add_column(const PatternColumn& column, Headings& headings) {
  if (column.has(PatternColumn::kNeedsRecords) && !measures_.has_records()) {
    // The parts of the corpus are asked for these cells afterwards.
    headings.push_back({std::string(column.name), ColumnType::kInteger});
    writers_.emplace_back([](const RowSubject& /*subject*/, Table::Row& row) { row.integer(0); });
    return;
  }
  if (column.has(PatternColumn::kNeedsText) && !measures_.forest().has_text()) {
    throw UsageError(
        fmt::format("the column {} needs a corpus that was read with keep_text", column.name));
  }
  if (column.has(PatternColumn::kForEachClass)) {
    for (const std::string& name : measures_.counter()->classes().names())
      headings.push_back({fmt::format("{}_{}", column.name, name), column.type});
  } else {
    headings.push_back({std::string(column.name), column.type});
  }
  writers_.emplace_back([&](const RowSubject& subject, Table::Row& row) {
    if (column.measure == nullptr) return column.write(measures_, subject, row);
    const double value = column.measure(measures_, subject.candidate, subject.evidence);
    column.type == ColumnType::kInteger ? row.integer(static_cast<std::uint64_t>(value))
                                        : row.real(value);
  });
}

void PatternTable::add_contrast(Headings& headings) {
  const ClassCounter& counter = *measures_.counter();
  add_column(*pattern_column("score"), headings);
  add_class_counts(Per::kRecords, "support_", headings);

  headings.push_back({"favours", ColumnType::kText});
  writers_.emplace_back([&](const RowSubject& subject, Table::Row& row) {
    const auto [class_id, towards] =
        measures_.score().leaning(counter.count(subject.evidence), subject.candidate.size());
    row.text((towards ? "" : "not ") + counter.classes().names()[class_id]);
  });

  if (measures_.test() != nullptr) add_column(*pattern_column("p"), headings);
  if (counter.per() == Per::kWords) add_class_counts(Per::kWords, "occurrences_", headings);
  if (counter.per() == Per::kDocuments) add_class_counts(Per::kDocuments, "documents_", headings);
}

void PatternTable::add_class_counts(Per per, std::string_view prefix, Headings& headings) {
  const ClassCounter& counter = *measures_.counter();
  for (const std::string& name : counter.classes().names())
    headings.push_back({std::string(prefix) + name, ColumnType::kInteger});
  writers_.emplace_back([&counter, per](const RowSubject& subject, Table::Row& row) {
    for (const Total count : counter.count(subject.evidence, per)) row.integer(count);
  });
}

void PatternTable::write_row(const RowSubject& subject, std::string_view pattern,
                             Bytes& out) const {
  Table::Row row = table_.row(out);
  row.integer(subject.candidate.support).integer(subject.candidate.size()).spelling(pattern);
  for (const CellWriter& write : writers_) write(subject, row);
  row.end();
}

}  // namespace sentei
