#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lib/corpus/forest.h"
#include "lib/output/notation.h"
#include "lib/output/table.h"
#include "lib/search/pattern.h"

namespace sentei {

class Classes;
class FisherTest;
class Score;

/// The rows that `mine` writes: support, size and pattern, then a contrast's columns, then those
/// asked for.
class PatternTable {
 public:
  /// All borrowed. There is no contrast without `classes`, and no p-value without `test`.
  struct Contrast {
    const Classes* classes;
    const Score* score;
    const FisherTest* test;
  };

  /// Throws `UsageError` for an unknown format or column.
  PatternTable(std::string_view format, const std::vector<std::string>& columns,
               Contrast contrast = {});

  [[nodiscard]] std::string_view header() const {
    return notation_ == Notation::kSentei ? table_.header() : std::string_view();
  }
  /// Whether a row is just a line in `notation`, which sinks write faster themselves.
  [[nodiscard]] bool is_plain() const { return plain_; }
  [[nodiscard]] Notation notation() const { return notation_; }
  [[nodiscard]] bool needs_text() const;

  void write_row(const Forest& forest, const Candidate& candidate, std::string_view pattern,
                 Evidence& evidence, Bytes& out) const;

 private:
  enum class Column : std::uint8_t { kOccurrences, kShare, kRecords, kIds, kExample };

  void write_contrast(Evidence& evidence, Table::Row& row) const;

  std::vector<Column> columns_;
  Contrast contrast_;
  Notation notation_;
  Table table_;
  bool plain_;
};

}  // namespace sentei
