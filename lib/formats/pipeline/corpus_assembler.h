#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "lib/formats/class_groups.h"
#include "lib/formats/pipeline/chunk_reader.h"
#include "lib/formats/reading_report.h"
#include "lib/store/corpus_writer.h"

namespace sentei {

/// Joins parsed chunks, in input order, into a forest. Everything that depends on earlier text is
/// settled here: line and record numbers, documents, and comments that hold for a document.
class CorpusAssembler {
 public:
  /// Borrows both. Given a writer, the records go there and not into the forest.
  explicit CorpusAssembler(const Portion& portion, CorpusWriter* writer = nullptr);

  void add(const Chunk& chunk, const ParsedChunk& parsed, ForestBuilder::Translation& translation);

  [[nodiscard]] const Forest& forest() const { return builder_.forest(); }
  /// Later records go into a new forest, with label numbers of its own.
  [[nodiscard]] Forest take_forest();
  /// For a portion that is written in parts. Call it whenever the writer is new.
  void start_part();
  /// The rows that the writer has been given since then.
  [[nodiscard]] Total rows_in_part() const { return rows_in_part_; }
  /// The group of each record so far.
  [[nodiscard]] std::vector<std::string> take_groups() { return std::exchange(groups_, {}); }

  [[nodiscard]] const ReadingPlace& place() const { return place_; }
  /// Its sizes are those of the forests taken.
  [[nodiscard]] const ReadingReport& report() const { return report_; }

 private:
  /// The entry being added, with its places in the parsed chunk.
  struct Current {
    const Chunk& chunk;
    const ParsedChunk& parsed;
    ForestBuilder::Translation& translation;
    std::size_t index = 0;
    RecordId record = 0;
    std::size_t fault = 0;
    const char* counted = chunk.text.begin();  // The chunk has `lines` before this point.
    Total lines = 0;

    [[nodiscard]] const ParsedChunk::Entry& entry() const { return parsed.entries()[index]; }
  };

  /// Returns whether the record was kept.
  bool add_entry(Current& current);
  void build_record(Current& current, std::string_view class_name);
  void write_record(Current& current);
  void start_file(const std::shared_ptr<const InputFile>& file);
  void start_source(bool continues);
  void start_document(bool is_marked);
  void settle_direction(Current& current);
  void count_punctuation(const ParsedChunk& parsed, RecordId record,
                         const ForestBuilder::Translation& translation);
  void take_comments(const ParsedChunk& parsed, std::size_t begin, std::size_t end);
  [[nodiscard]] std::string_view comment(std::string_view key) const;
  [[nodiscard]] std::string_view class_of(const ParsedChunk::Entry& entry) const;
  [[nodiscard]] std::string_view listed(const std::vector<std::string>& names,
                                        bool has_left_out) const;
  /// 0 if the text had no lines of the user's.
  [[nodiscard]] Total line_of(Current& current, const char* at) const;
  [[nodiscard]] std::string name_line(Current& current, const char* at) const;
  void reject(Current& current, const ParsedChunk::Fault& fault);

  const Portion& portion_;
  const ReadOptions& options_;
  CorpusWriter* writer_;
  bool writes_parts_ = false;
  Total rows_in_part_ = 0;
  Total unbuilt_ = 0;  // Records that were kept, but are not in the forest.
  RecordFilter filter_;
  ClassGroups class_groups_{options_.class_groups};
  ReadingReport report_;
  ForestBuilder builder_;
  std::vector<Count> marks_;  // How often each label of the forest is on punctuation.
  std::vector<std::string> groups_;
  std::shared_ptr<const InputFile> file_;
  ReadingPlace place_;  // Its lines are those before the current chunk.
};

}  // namespace sentei
