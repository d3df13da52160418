#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "lib/corpus/vocabulary.h"
#include "lib/store/corpus_file.h"
#include "lib/store/numbers.h"

namespace sentei {

class ColumnWriter;
class StoredCorpus;

/// Gathers a corpus into columns, record by record: add its comments and rows, and then end it.
class CorpusWriter {
 public:
  struct Record {
    std::string_view id;
    std::string_view class_name;
    std::string_view text;
    Count line = 0;
    bool directed = true;
  };

  CorpusWriter();

  void start_source(CorpusSource source);
  /// The next record is the first of a document that the input marks.
  void start_document();
  void add_comment(const Comment& comment);
  /// For a source that starts within a document: a comment that holds until the next one starts.
  /// It must come before any `add_comment`.
  void inherit_comment(std::string_view key, std::string_view value);
  void add_row(Part part, const StoredRow& row);
  void end_record(const Record& record);
  /// Keeps only the record's number, and what its comments say of a document that has other
  /// records.
  void leave_out_record();

  /// The corpus, with its file in memory.
  [[nodiscard]] std::shared_ptr<const StoredCorpus> finish() &&;

 private:
  struct Table {
    NumberList starts;
    std::array<NumberList, kCellCount> cells;
    NumberList heads;
    NumberList positions;
    NumberList marks;
  };
  struct WaitingComment {
    std::string key;
    std::string value;
    bool of_document;
  };

  void describe_record(const Record& record, unsigned flags);
  void write_table(const std::string& name, Table& table, ColumnWriter& out) const;

  std::vector<CorpusSource> sources_;
  std::array<Vocabulary, kCellCount> dictionaries_;
  std::array<Table, kPartNames.size()> tables_;

  Vocabulary keys_;
  Vocabulary values_;  // Of comments and classes, and the records' text.
  NumberList comment_starts_;
  NumberList comment_keys_;
  NumberList comment_values_;
  NumberList comment_scopes_;
  NumberList document_comments_;

  Vocabulary ids_;
  NumberList record_ids_;
  NumberList classes_;
  NumberList texts_;
  NumberList lines_;
  NumberList flags_;
  NumberList inherited_begins_;
  NumberList inherited_ends_;

  std::vector<WaitingComment> waiting_;
  std::size_t left_behind_ = 0;  // How many of them came with records that were left out.
  bool starts_document_ = false;
  Count document_begin_ = 0;  // Among `document_comments_`.
};

/// A new corpus of these records, in this order, which may repeat them. Each keeps the comments of
/// its document.
[[nodiscard]] std::shared_ptr<const StoredCorpus> copy_records(const StoredCorpus& corpus,
                                                               std::span<const RecordId> records);

}  // namespace sentei
