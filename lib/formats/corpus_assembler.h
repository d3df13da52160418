#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "lib/formats/chunk_reader.h"
#include "lib/formats/class_sources.h"
#include "lib/formats/read_corpus.h"

namespace sentei {

/// Joins shards, in input order, into one corpus. Everything that depends on earlier text is
/// settled here: line and record numbers, documents, and comments that hold for a document.
class CorpusAssembler {
 public:
  /// Borrows both.
  CorpusAssembler(const ReadOptions& options, const ClassSources& sources);

  void add(const Chunk& chunk, const Shard& shard, ForestBuilder::Translation& translation);
  [[nodiscard]] Count records_seen() const { return number_; }
  [[nodiscard]] Corpus finish() &&;

 private:
  using Comments = std::map<std::string, std::string, std::less<>>;

  void start_file(const std::shared_ptr<const InputFile>& file);
  void start_document();
  void settle_direction(const Chunk& chunk, const Shard::Entry& entry);
  void take_comments(const Shard& shard, std::size_t begin, std::size_t end);
  [[nodiscard]] std::string_view comment(std::string_view key) const;
  [[nodiscard]] std::string_view class_of(const Shard::Entry& entry) const;
  [[nodiscard]] std::string place(const Chunk& chunk, const char* at) const;
  void reject(const Chunk& chunk, const Shard::Entry& entry, const Shard::Fault& fault);

  const ReadOptions& options_;
  const ClassSources& sources_;
  RecordFilter filter_;
  ForestBuilder builder_;
  Corpus corpus_;
  std::shared_ptr<const InputFile> file_;
  std::size_t lines_ = 0;  // Before the current chunk, in its file.
  Count number_ = 0;
  Count document_ = 0;
  Comments document_comments_;
  Comments record_comments_;
};

}  // namespace sentei
