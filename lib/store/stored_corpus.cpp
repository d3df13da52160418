#include "lib/store/stored_corpus.h"

#include <algorithm>
#include <filesystem>

#include "lib/base/unicode.h"

namespace sentei {

bool is_saved_corpus(const std::string& path) {
  std::error_code absent;
  return ColumnFile::version_of(kCorpusFile, path) > 0 ||
         (to_lower(path).ends_with(".sentei") && std::filesystem::is_regular_file(path, absent));
}

StoredCorpus::Table::Table(const StoredCorpus& corpus, const std::string& name)
    : starts(corpus.file_, name + ".start", corpus.flags_.size() + 1),
      heads(corpus.file_, name + ".head"),
      positions(corpus.file_, name + ".position", heads.size()),
      marks(corpus.file_, name + ".mark", heads.size()) {
  for (std::size_t cell = 0; cell < kCellCount; ++cell) {
    cells.emplace_back(corpus.file_, name + '.' + kCellNames[cell], heads.size(),
                       corpus.dictionaries_[cell].size());
  }
}

std::deque<StringColumn> StoredCorpus::open_dictionaries() const {
  std::deque<StringColumn> dictionaries;
  for (const char* name : kCellNames) dictionaries.emplace_back(file_, name);
  return dictionaries;
}

void StoredCorpus::read_sources() {
  file_.unpack(file_.description(), [&](Unpacker& in) { in(sources_); });
  std::size_t records = 0;
  for (const CorpusSource& source : sources_) {
    file_.require(source.begin == records && source.end >= source.begin);
    records = source.end;
  }
  file_.require(records == flags_.size() && records < kNone);
}

const CorpusSource& StoredCorpus::source_of(RecordId record) const {
  return *std::ranges::upper_bound(sources_, record, {}, &CorpusSource::end);
}

std::uint32_t StoredCorpus::find_comment_key(std::string_view key) const {
  for (std::uint32_t code = 0; code < keys_.size(); ++code) {
    if (keys_[code] == key) return code;
  }
  return kNone;
}

Count Rows::word_count() const {
  return size() - positions().visit(
                      [](auto own) { return static_cast<Count>(std::ranges::count(own, 0U)); });
}

Numbers Rows::heads() const {
  const Numbers heads = table_->heads.slice(begin_, end_);
  const bool are_nodes = table_ == &corpus_->table(Part::kNodes);
  const Count nodes = are_nodes ? size() : Rows(*corpus_, Part::kNodes, record_).size();
  corpus_->file().require(heads.visit([&](auto numbers) {
    return std::ranges::all_of(numbers, [&](Count head) { return head <= nodes; });
  }));
  return heads;
}

Numbers Rows::parents() const {
  const Numbers parents = table_->heads.slice(begin_, end_);
  for (Count row = 0; row < size(); ++row) {
    // In preorder, a node's parent is the node before it or an ancestor of that one.
    Count above = row;
    while (above > parents[row]) above = parents[above - 1];
    corpus_->file().require(above == parents[row]);
  }
  return parents;
}

Comment StoredRecord::comment_at(std::size_t place) const {
  return {corpus_.keys_[corpus_.comment_keys_[place]],
          corpus_.values_[corpus_.comment_values_[place]], corpus_.comment_scopes_[place] != 0};
}

Numbers StoredRecord::inherited_comments() const {
  return corpus_.document_comments_.slice(corpus_.inherited_begins_[record_],
                                          corpus_.inherited_ends_[record_]);
}

std::vector<Comment> StoredRecord::document_comments() const {
  std::vector<Comment> comments;
  const Numbers places = inherited_comments();
  for (std::size_t i = 0; i < places.size(); ++i) comments.push_back(comment_at(places[i]));
  return comments;
}

std::string_view StoredRecord::metadata(std::uint32_t key) const {
  // Of two comments with one key, the later holds.
  const Numbers own = comment_keys();
  for (std::size_t i = own.size(); i-- > 0;) {
    if (own[i] == key && !comment(i).of_document) return comment(i).value;
  }
  const Numbers inherited = inherited_comments();
  for (std::size_t i = inherited.size(); i-- > 0;) {
    if (corpus_.comment_keys_[inherited[i]] == key) return comment_at(inherited[i]).value;
  }
  return {};
}

std::map<std::string, std::string> StoredRecord::all_metadata() const {
  std::map<std::string, std::string> all;
  const auto add = [&](std::uint32_t key) { all[std::string(corpus_.keys_[key])] = metadata(key); };
  const Numbers own = comment_keys();
  const Numbers inherited = inherited_comments();
  for (std::size_t i = 0; i < own.size(); ++i) add(own[i]);
  for (std::size_t i = 0; i < inherited.size(); ++i) add(corpus_.comment_keys_[inherited[i]]);
  return all;
}

}  // namespace sentei
