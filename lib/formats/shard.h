#pragma once

#include <cstddef>

#include <string>
#include <string_view>
#include <vector>

#include "lib/base/errors.h"
#include "lib/corpus/forest_builder.h"
#include "lib/formats/label_scheme.h"
#include "lib/formats/read_options.h"
#include "lib/formats/record_filter.h"
#include "lib/formats/word_filter.h"

namespace sentei {

/// A fault in a record. `at` points into the text being parsed, from which the line is worked out.
class SyntaxError : public Error {
 public:
  SyntaxError(std::string_view at, const std::string& problem) : Error(problem), at_(at.data()) {}
  [[nodiscard]] const char* at() const { return at_; }

 private:
  const char* at_;
};

/// A `key = value` comment.
struct Comment {
  std::string_view key;
  std::string_view value;
  bool of_document = false;  ///< It holds until the next document starts.
};

/// The records parsed from one chunk of text, with label numbers of their own. Parsers write here.
class Shard {
 public:
  /// A record as the input has it, valid or not. Views lie in the chunk.
  struct Entry {
    const char* start = nullptr;
    std::string_view id;
    std::string_view class_name;
    bool starts_document = false;
    std::size_t comments_end = 0;  ///< Its comments follow those of the entry before.
    bool valid = true;
    bool lost_words = false;
    bool ignored_words = false;  ///< By `--ignore`.
    bool directed = true;
  };

  /// Why an entry is not valid.
  struct Fault {
    const char* at;
    std::string problem;
  };

  explicit Shard(const ReadOptions& options);

  [[nodiscard]] const ReadOptions& options() const { return options_; }

  /// The record being parsed.
  Entry& entry() { return entry_; }
  [[nodiscard]] const Entry& entry() const { return entry_; }
  void add_comment(const Comment& comment);

  [[nodiscard]] const WordFilter& filter() const { return filter_; }
  /// Whether the word is to be left out, which the caller must then do.
  bool drops(const Word& word) {
    if (!filter_.is_active() || !filter_.drops(word)) return false;
    note_dropped();
    entry_.ignored_words = entry_.ignored_words || filter_.ignores(word);
    return true;
  }
  void note_dropped() { entry_.lost_words = true; }

  /// Adds a node, in preorder. The form of a word, which has a `position`, is added to the text.
  /// For a word that is dropped the result is `parent`, which so takes over its children.
  NodeId add_node(NodeId parent, const Word& word, Count position,
                  std::string_view separator = " ") {
    const bool written = options_.keep_text && position != 0;
    const TextSpan span = written ? write(word.form, separator) : TextSpan{};
    return position != 0 && drops(word) ? parent : add_node(parent, word, kNoEdge, position, span);
  }
  NodeId add_node(NodeId parent, std::string_view form, Count position,
                  std::string_view separator = " ") {
    return add_node(parent, Word{.form = form}, position, separator);
  }
  NodeId add_node(NodeId parent, const Word& word, EdgeId edge, Count position, TextSpan span) {
    scheme_.intern(word, builder_, labels_);
    return builder_.add_node(parent, labels_.data(), edge, position, span);
  }
  void add_link(Link link) { builder_.add_link(link); }
  EdgeId intern_edge(std::string_view relation, Side side) {
    return builder_.intern_edge(relation, side);
  }

  /// Appends to the record's text, after `separator` unless this is the start.
  TextSpan write(std::string_view text, std::string_view separator = "");

  void end_record();
  void reject_record(const SyntaxError& error);

  [[nodiscard]] const Forest& forest() const { return builder_.forest(); }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const std::vector<Comment>& comments() const { return comments_; }
  [[nodiscard]] const std::vector<Fault>& faults() const { return faults_; }

  /// Makes room for the next chunk, keeping the label numbers.
  void clear();

 private:
  void end_entry();

  const ReadOptions& options_;
  LabelScheme scheme_;
  WordFilter filter_;
  RecordFilter record_filter_;
  ForestBuilder builder_;
  Labels labels_{};
  std::string text_;
  Entry entry_;
  std::vector<Entry> entries_;
  std::vector<Comment> comments_;
  std::vector<Fault> faults_;
};

}  // namespace sentei
