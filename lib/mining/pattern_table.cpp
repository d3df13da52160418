#include "lib/mining/pattern_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

/// In the order of `Column`.
constexpr std::array<std::string_view, 5> kColumnNames{"occurrences", "share", "records", "ids",
                                                       "example"};

Notation notation_of(std::string_view format) {
  if (format == "fimi") return Notation::kFimi;
  return format == "spmf" ? Notation::kSpmf : Notation::kSentei;
}

std::vector<std::string> with_first_columns(std::vector<std::string> columns) {
  columns.insert(columns.begin(), {"support", "size", "pattern"});
  return columns;
}

}  // namespace

PatternTable::PatternTable(std::string_view format, const std::vector<std::string>& columns)
    : notation_(notation_of(format)),
      table_(parse_table_format(notation_ == Notation::kSentei ? format : "tsv"),
             with_first_columns(columns)),
      plain_(format != "jsonl" && columns.empty()) {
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

}  // namespace sentei
