#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lib/store/columns.h"
#include "lib/store/corpus_file.h"

namespace sentei {

class StoredRecord;

/// The columns of a corpus, which `corpus_file.h` describes. Text is held as codes into
/// dictionaries that serve the whole corpus, so a test of a cell need be made only once for each
/// code. It is as the input spelt it, and its accents may not be composed.
///
///     const StringColumn& lemmas = corpus.dictionary(CellId::kLemma);
///     const Rows words = corpus.record(0).nodes();
///     const Numbers codes = words.codes(CellId::kLemma), heads = words.heads();
///     if (heads[2] != 0) print(lemmas[codes[heads[2] - 1]]);  // The third word's head.
///
/// Any number of threads may read it. Any call may throw `Error` for a damaged file.
class StoredCorpus {
 public:
  /// All the rows of one part, record after record.
  struct Table {
    Table(const StoredCorpus& corpus, const std::string& name);

    NumberColumn starts;  ///< The first row of each record, and then the number of rows.
    NumberColumn heads;
    NumberColumn positions;
    NumberColumn marks;
    std::deque<NumberColumn> cells;
  };

  /// Maps a file.
  explicit StoredCorpus(const std::string& path) : file_(kCorpusFile, path) { read_sources(); }
  StoredCorpus(std::string name, std::string_view bytes, std::shared_ptr<const void> owner)
      : file_(kCorpusFile, std::move(name), bytes, std::move(owner)) {
    read_sources();
  }

  [[nodiscard]] const ColumnFile& file() const { return file_; }
  [[nodiscard]] const std::vector<CorpusSource>& sources() const { return sources_; }
  [[nodiscard]] const CorpusSource& source_of(RecordId record) const;

  /// Counts the records that were left out too. A record's number in results is its id plus 1.
  [[nodiscard]] RecordId record_count() const { return static_cast<RecordId>(flags_.size()); }
  [[nodiscard]] StoredRecord record(RecordId record) const;

  [[nodiscard]] const StringColumn& dictionary(CellId cell) const {
    return dictionaries_[static_cast<std::size_t>(cell)];
  }
  [[nodiscard]] const Table& table(Part part) const {
    return part == Part::kNodes ? nodes_ : extras_;
  }
  [[nodiscard]] const StringColumn& comment_keys() const { return keys_; }
  /// `kNone` if no comment has the key.
  [[nodiscard]] std::uint32_t find_comment_key(std::string_view key) const;

 private:
  friend class StoredRecord;

  [[nodiscard]] std::deque<StringColumn> open_dictionaries() const;
  void read_sources();

  ColumnFile file_;
  NumberColumn flags_{file_, "records.flags"};
  std::deque<StringColumn> dictionaries_ = open_dictionaries();
  Table nodes_{*this, kPartNames[0]};
  Table extras_{*this, kPartNames[1]};

  StringColumn keys_{file_, "keys"};
  StringColumn values_{file_, "values"};
  NumberColumn comment_starts_{file_, "comments.start"};
  NumberColumn comment_keys_{file_, "comments.key", NumberColumn::kAny, keys_.size()};
  NumberColumn comment_values_{file_, "comments.value"};
  NumberColumn comment_scopes_{file_, "comments.of_document"};
  NumberColumn document_comments_{file_, "document_comments"};

  StringColumn ids_{file_, "ids"};
  NumberColumn record_ids_{file_, "records.id"};
  NumberColumn classes_{file_, "records.class"};
  NumberColumn texts_{file_, "records.text"};
  NumberColumn lines_{file_, "records.line"};
  // The run of `document_comments_` that holds for each record.
  NumberColumn inherited_begins_{file_, "records.inherited_begin"};
  NumberColumn inherited_ends_{file_, "records.inherited_end"};
  std::vector<CorpusSource> sources_;
};

/// The nodes or the extras of one record.
class Rows {
 public:
  Rows(const StoredCorpus& corpus, Part part, RecordId record);

  [[nodiscard]] Count size() const { return end_ - begin_; }
  /// Each is below the size of the cell's dictionary.
  [[nodiscard]] Numbers codes(CellId cell) const {
    return table_->cells[static_cast<std::size_t>(cell)].slice(begin_, end_);
  }
  [[nodiscard]] std::string_view text(CellId cell, Count row) const {
    return corpus_->dictionary(cell)[codes(cell)[row]];
  }
  /// None is above the number of the record's nodes, but they are not checked for cycles.
  [[nodiscard]] Numbers heads() const;
  /// The heads of nodes that must be trees in preorder, which it checks.
  [[nodiscard]] Numbers parents() const;
  [[nodiscard]] Numbers positions() const { return table_->positions.slice(begin_, end_); }
  /// The rows that have a position, which phrases lack.
  [[nodiscard]] Count word_count() const;
  [[nodiscard]] Numbers marks() const { return table_->marks.slice(begin_, end_); }

 private:
  const StoredCorpus* corpus_;
  const StoredCorpus::Table* table_;
  RecordId record_;
  Count begin_;
  Count end_;
};

/// A light view of one record, which reads only what it is asked for.
class StoredRecord {
 public:
  StoredRecord(const StoredCorpus& corpus, RecordId record) : corpus_(corpus), record_(record) {}

  [[nodiscard]] const StoredCorpus& corpus() const { return corpus_; }
  [[nodiscard]] Rows nodes() const { return {corpus_, Part::kNodes, record_}; }
  [[nodiscard]] Rows extras() const { return {corpus_, Part::kExtras, record_}; }

  [[nodiscard]] bool has(RecordFlag flag) const { return (corpus_.flags_[record_] & flag) != 0; }
  /// These three are empty if the input gives none. The text is that of a `# text` comment.
  [[nodiscard]] std::string_view id() const { return corpus_.ids_[corpus_.record_ids_[record_]]; }
  [[nodiscard]] std::string_view class_name() const {
    return corpus_.values_[corpus_.classes_[record_]];
  }
  [[nodiscard]] std::string_view text() const { return corpus_.values_[corpus_.texts_[record_]]; }
  /// The line of its source on which it started.
  [[nodiscard]] Count line() const { return corpus_.lines_[record_]; }

  /// The keys of the comments that were written with it, in order, as codes.
  [[nodiscard]] Numbers comment_keys() const {
    return corpus_.comment_keys_.slice(first_comment(), corpus_.comment_starts_[record_ + 1]);
  }
  [[nodiscard]] Comment comment(std::size_t i) const { return comment_at(first_comment() + i); }

  /// Those that were written with it or before it, and hold for the rest of its document.
  [[nodiscard]] std::vector<Comment> document_comments() const;

  /// The value of its own comment with this key, or else of its document's. Empty if there is none.
  [[nodiscard]] std::string_view metadata(std::uint32_t key) const;
  [[nodiscard]] std::map<std::string, std::string> all_metadata() const;

  void require(bool sound) const { corpus_.file_.require(sound); }

 private:
  [[nodiscard]] std::size_t first_comment() const { return corpus_.comment_starts_[record_]; }
  [[nodiscard]] Comment comment_at(std::size_t place) const;
  [[nodiscard]] Numbers inherited_comments() const;

  const StoredCorpus& corpus_;
  RecordId record_;
};

inline StoredRecord StoredCorpus::record(RecordId record) const { return {*this, record}; }

inline Rows::Rows(const StoredCorpus& corpus, Part part, RecordId record)
    : corpus_(&corpus), table_(&corpus.table(part)), record_(record) {
  const Numbers bounds = table_->starts.slice(record, std::size_t{record} + 2);
  begin_ = bounds[0];
  end_ = bounds[1];
  corpus.file().require(begin_ <= end_ && end_ <= table_->heads.size());
}

}  // namespace sentei
