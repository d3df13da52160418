#include "lib/requests/conllu_writer.h"

#include <fmt/format.h>

#include "lib/base/errors.h"

namespace sentei {
namespace {

void append_comment(const Comment& comment, std::string& out) {
  // The columns that are written are always the standard ten.
  if (comment.key == "global.columns") return;
  out.append("# ").append(comment.key);
  if (!comment.value.empty()) out.append(" = ").append(comment.value);
  out += '\n';
}

void append_word(const Rows& rows, Count row, std::string_view head, std::string& out) {
  using enum CellId;
  for (const CellId cell : {kId, kForm, kLemma, kUpos, kXpos, kFeats})
    out.append(rows.text(cell, row)) += '\t';
  out += head;
  for (const CellId cell : {kDeprel, kDeps, kMisc}) out.append("\t").append(rows.text(cell, row));
  out += '\n';
}

}  // namespace

ConlluWriter::ConlluWriter(const StoredCorpus& corpus) : corpus_(corpus) {
  for (const CorpusSource& source : corpus.sources()) {
    if (source.format != "conllu") throw UsageError(mention("`to` conllu needs CoNLL-U input"));
  }
}

bool ConlluWriter::continues_document(RecordId record) const {
  if (latest_ == kNone || corpus_.source_of(record).begin > latest_) return false;
  while (record > latest_ && !corpus_.record(record).has(kStartsDocument)) --record;
  return record == latest_;
}

std::string ConlluWriter::spell(RecordId record) {
  const StoredRecord stored = corpus_.record(record);
  const std::vector<Comment> inherited = stored.document_comments();
  std::string out;
  if (!continues_document(record)) {
    // Without a mark, the comments of the document before would hold for this one too.
    const bool is_marked = !inherited.empty() && inherited[0].key.starts_with("newdoc");
    if (std::exchange(written_comments_, 0) > 0 && !is_marked) out = "# newdoc\n";
  }
  latest_ = record;
  while (written_comments_ < inherited.size()) append_comment(inherited[written_comments_++], out);
  for (std::size_t i = 0; i < stored.comment_keys().size(); ++i) {
    if (!stored.comment(i).of_document) append_comment(stored.comment(i), out);
  }

  const Rows words = stored.nodes();
  const Rows extras = stored.extras();
  const Numbers heads = words.heads();
  const Numbers words_before = extras.heads();
  for (Count word = 0, extra = 0; word <= words.size(); ++word) {
    while (extra < extras.size() && words_before[extra] <= word)
      append_word(extras, extra++, "_", out);
    if (word < words.size()) append_word(words, word, std::to_string(heads[word]), out);
  }
  return out + '\n';
}

}  // namespace sentei
