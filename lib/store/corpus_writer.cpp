#include "lib/store/corpus_writer.h"

#include "lib/store/column_writer.h"
#include "lib/store/stored_corpus.h"

namespace sentei {
namespace {

using Storage = ColumnWriter::Storage;

Count checked_size(const NumberList& list) {
  if (list.size() > 4'000'000'000)
    throw Error("the input has more than 4,000,000,000 nodes or comments");
  return static_cast<Count>(list.size());
}

/// Frees the list too, so that the corpus is not in memory twice.
void move_out(const std::string& name, NumberList& list, ColumnWriter& out,
              Storage storage = Storage::kCompressed) {
  out.add_numbers(name, std::exchange(list, {}).numbers(), storage);
}

void write_dictionary(const std::string& name, const Vocabulary& texts, ColumnWriter& out) {
  out.add_strings(name, texts.size(), [&](std::size_t code) { return texts.text(code); });
}

}  // namespace

CorpusWriter::CorpusWriter() {
  for (Vocabulary& dictionary : dictionaries_) dictionary.intern("");
  values_.intern("");
  ids_.intern("");
  for (Table& table : tables_) table.starts.push_back(0);
  comment_starts_.push_back(0);
}

void CorpusWriter::start_source(CorpusSource source) {
  source.begin = source.end = static_cast<RecordId>(flags_.size());
  sources_.push_back(std::move(source));
  waiting_.clear();
  left_behind_ = 0;
  starts_document_ = false;
  document_begin_ = checked_size(document_comments_);
}

void CorpusWriter::start_document() {
  waiting_.erase(waiting_.begin(),
                 waiting_.begin() + static_cast<long>(std::exchange(left_behind_, 0)));
  starts_document_ = true;
  document_begin_ = checked_size(document_comments_);
}

void CorpusWriter::add_comment(const Comment& comment) {
  waiting_.push_back({std::string(comment.key), std::string(comment.value), comment.of_document});
}

void CorpusWriter::inherit_comment(std::string_view key, std::string_view value) {
  add_comment({key, value, /*of_document=*/true});
  ++left_behind_;
}

void CorpusWriter::add_row(Part part, const StoredRow& row) {
  Table& table = tables_[static_cast<std::size_t>(part)];
  for (std::size_t cell = 0; cell < kCellCount; ++cell)
    table.cells[cell].push_back(
        row.cells[cell].empty() ? 0 : dictionaries_[cell].intern(row.cells[cell]));
  table.heads.push_back(row.head);
  table.positions.push_back(row.position);
  table.marks.push_back(row.mark);
}

void CorpusWriter::end_record(const Record& record) {
  for (const WaitingComment& comment : waiting_) {
    if (comment.of_document) document_comments_.push_back(checked_size(comment_keys_));
    comment_keys_.push_back(keys_.intern(comment.key));
    comment_values_.push_back(values_.intern(comment.value));
    comment_scopes_.push_back(comment.of_document ? 1 : 0);
  }
  waiting_.clear();
  left_behind_ = 0;
  describe_record(record, record.directed ? 0 : kIsUndirected);
}

void CorpusWriter::leave_out_record() {
  waiting_.erase(std::remove_if(waiting_.begin() + static_cast<long>(left_behind_), waiting_.end(),
                                [](const WaitingComment& comment) { return !comment.of_document; }),
                 waiting_.end());
  left_behind_ = waiting_.size();
  describe_record({}, kLeftOut);
}

void CorpusWriter::describe_record(const Record& record, unsigned flags) {
  for (Table& table : tables_) table.starts.push_back(checked_size(table.heads));
  comment_starts_.push_back(checked_size(comment_keys_));
  record_ids_.push_back(ids_.intern(record.id));
  classes_.push_back(values_.intern(record.class_name));
  texts_.push_back(values_.intern(record.text));
  lines_.push_back(record.line);
  flags_.push_back(flags | (std::exchange(starts_document_, false) ? kStartsDocument : 0));
  inherited_begins_.push_back(document_begin_);
  inherited_ends_.push_back(checked_size(document_comments_));
  ++sources_.back().end;
}

void CorpusWriter::write_table(const std::string& name, Table& table, ColumnWriter& out) const {
  // The columns that most searches scan stay plain, if the corpus has them at all.
  const auto plain_if = [&](bool is_scanned) {
    return is_scanned && &table == tables_.data() ? Storage::kPlain : Storage::kCompressed;
  };
  const auto is_filled = [&](CellId cell) {
    return dictionaries_[static_cast<std::size_t>(cell)].size() > 1;
  };
  move_out(name + ".start", table.starts, out, plain_if(true));
  for (std::size_t i = 0; i < kCellCount; ++i) {
    const auto cell = static_cast<CellId>(i);
    move_out(name + '.' + kCellNames[i], table.cells[i], out,
             plain_if((cell <= CellId::kUpos || cell == CellId::kDeprel) && is_filled(cell)));
  }
  move_out(name + ".head", table.heads, out, plain_if(is_filled(CellId::kDeprel)));
  move_out(name + ".position", table.positions, out);
  move_out(name + ".mark", table.marks, out);
}

std::shared_ptr<const StoredCorpus> CorpusWriter::finish() && {
  const auto file = std::make_shared<Bytes>();
  ColumnWriter out(kCorpusFile, [&](std::string_view bytes) { append(*file, bytes); });
  for (std::size_t part = 0; part < tables_.size(); ++part)
    write_table(kPartNames[part], tables_[part], out);
  for (std::size_t cell = 0; cell < kCellCount; ++cell)
    write_dictionary(kCellNames[cell], std::exchange(dictionaries_[cell], {}), out);

  write_dictionary("keys", keys_, out);
  write_dictionary("values", values_, out);
  move_out("comments.start", comment_starts_, out, Storage::kPlain);
  move_out("comments.key", comment_keys_, out);
  move_out("comments.value", comment_values_, out);
  move_out("comments.of_document", comment_scopes_, out);
  move_out("document_comments", document_comments_, out);

  write_dictionary("ids", ids_, out);
  move_out("records.id", record_ids_, out);
  move_out("records.class", classes_, out);
  move_out("records.text", texts_, out);
  move_out("records.line", lines_, out);
  move_out("records.flags", flags_, out);
  move_out("records.inherited_begin", inherited_begins_, out);
  move_out("records.inherited_end", inherited_ends_, out);
  out.finish(pack(sources_));
  return std::make_shared<const StoredCorpus>("the corpus in memory", view(*file), file);
}

}  // namespace sentei
