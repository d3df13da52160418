#include "lib/mining/pattern_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"
#include "lib/criteria/fisher.h"
#include "lib/criteria/score.h"

namespace sentei {
namespace {

/// In the order of `Column`.
constexpr std::array<std::string_view, 5> kColumnNames{"occurrences", "share", "records", "ids",
                                                       "example"};

Notation notation_of(std::string_view format) {
  if (format == "fimi") return Notation::kFimi;
  return format == "spmf" ? Notation::kSpmf : Notation::kSentei;
}

std::vector<std::string> all_columns(const PatternTable::Contrast& contrast,
                                     const std::vector<std::string>& extra) {
  std::vector<std::string> columns{"support", "size", "pattern"};
  if (contrast.classes != nullptr) {
    columns.emplace_back("score");
    for (const std::string& name : contrast.classes->names()) columns.push_back("support_" + name);
    columns.emplace_back("favours");
  }
  if (contrast.test != nullptr) columns.emplace_back("p");
  columns.insert(columns.end(), extra.begin(), extra.end());
  return columns;
}

}  // namespace

PatternTable::PatternTable(std::string_view format, const std::vector<std::string>& columns,
                           Contrast contrast)
    : contrast_(contrast),
      notation_(notation_of(format)),
      table_(parse_table_format(notation_ == Notation::kSentei ? format : "tsv"),
             all_columns(contrast, columns)),
      plain_(format != "jsonl" && columns.empty() && contrast.classes == nullptr) {
  if (notation_ != Notation::kSentei && !columns.empty()) {
    throw UsageError(fmt::format("--columns and --to {} cannot be used together", format));
  }
  for (const std::string& name : columns) {
    const auto* const known = std::ranges::find(kColumnNames, name);
    if (known == kColumnNames.end()) {
      throw UsageError(
          fmt::format("--columns: {} is none of {}", excerpt(name), fmt::join(kColumnNames, ", ")));
    }
    if (std::ranges::count(columns, name) > 1)
      throw UsageError("--columns names " + name + " twice");
    columns_.push_back(static_cast<Column>(known - kColumnNames.begin()));
  }
}

bool PatternTable::needs_text() const { return std::ranges::count(columns_, Column::kExample) > 0; }

void PatternTable::write_row(const Forest& forest, const Candidate& candidate,
                             std::string_view pattern, Evidence& evidence, Bytes& out) const {
  Table::Row row = table_.row(out);
  row.integer(candidate.support).integer(candidate.size()).spelling(pattern);
  if (contrast_.classes != nullptr) write_contrast(evidence, row);
  for (const Column column : columns_) {
    switch (column) {
      case Column::kOccurrences: row.integer(evidence.occurrences().size()); break;
      case Column::kShare:
        row.real(static_cast<double>(candidate.support) / forest.record_count());
        break;
      case Column::kRecords: {
        std::vector<Count> numbers;
        for (const RecordId record : evidence.records()) numbers.push_back(forest.number(record));
        row.integers(numbers);
        break;
      }
      case Column::kIds: {
        std::vector<std::string> ids;
        for (const RecordId record : evidence.records()) ids.push_back(forest.id(record));
        row.texts(ids);
        break;
      }
      case Column::kExample: row.text(forest.text(evidence.records().front())); break;
    }
  }
  row.end();
}

void PatternTable::write_contrast(Evidence& evidence, Table::Row& row) const {
  const ClassCounts counts = count_by_class(*contrast_.classes, evidence);
  row.real(contrast_.score->rate(counts).score);
  for (const Count count : counts) row.integer(count);
  const auto [class_id, towards] = contrast_.score->leaning(counts);
  row.text((towards ? "" : "not ") + contrast_.classes->names()[class_id]);
  if (contrast_.test != nullptr) row.real(contrast_.test->p_value(counts[0], counts[1]));
}

}  // namespace sentei
