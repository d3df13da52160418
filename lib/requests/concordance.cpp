#include "lib/requests/concordance.h"

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/raw_bytes.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/query/marked_text.h"
#include "lib/requests/match_key.h"

namespace sentei {
namespace {

/// The written words of a record, parted by a match that runs from its first word to its last.
class KeyWordInContext {
 public:
  explicit KeyWordInContext(const Concordance::Line& line) : text_(line.forest.text(line.record)) {
    for (const NodeId node : line.forest.nodes(line.record)) {
      const TextSpan span = line.forest.span(node);
      if (line.forest.position(node) > 0 && span.begin < span.end) words_.push_back(span);
    }
    std::ranges::sort(words_, {}, &TextSpan::begin);
    // Several words may share one written token.
    const auto are_one = [](TextSpan a, TextSpan b) { return a.begin == b.begin; };
    words_.erase(std::unique(words_.begin(), words_.end(), are_one), words_.end());

    first_ = words_.size();
    for (const NodeId word : line.words) {
      const TextSpan span = line.forest.span(word);
      if (span.begin == span.end) continue;
      const std::size_t place =
          std::ranges::lower_bound(words_, span.begin, {}, &TextSpan::begin) - words_.begin();
      first_ = std::min(first_, place);
      end_ = std::max(end_, place + 1);
    }
    first_ = std::min(first_, end_);
  }

  void write(std::size_t context, Table::Row& row) const {
    row.text(stretch(first_ - std::min(first_, context), first_)).text(stretch(first_, end_));
    row.text(stretch(end_, end_ + std::min(words_.size() - end_, context)));
  }

  /// The words of one side in lower case, from the match outwards.
  [[nodiscard]] std::string sort_key(std::string_view side) const {
    std::string key;
    const auto add = [&](std::size_t word) { key.append(stretch(word, word + 1)) += '\1'; };
    if (side == "left") {
      for (std::size_t word = first_; word-- > 0;) add(word);
    } else {
      for (std::size_t word = side == "right" ? end_ : first_; word < words_.size(); ++word) {
        if (word == end_) key += '\1';
        add(word);
      }
    }
    return to_lower(key);
  }

 private:
  [[nodiscard]] std::string_view stretch(std::size_t first, std::size_t end) const {
    if (first >= end) return {};
    return text_.substr(words_[first].begin, words_[end - 1].end - words_[first].begin);
  }

  std::string_view text_;
  std::vector<TextSpan> words_;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
};

std::string_view take_counted(std::string_view& bytes) {
  const auto length = take_value<std::size_t>(bytes);
  const std::string_view text = bytes.substr(0, length);
  bytes.remove_prefix(length);
  return text;
}

}  // namespace

Concordance::Concordance(const ConcordanceOptions& options, TableFormat format,
                         const Layout& layout, Write write)
    : options_(options),
      table_(format, headings(layout)),
      records_before_(layout.place.records_before),
      write_(std::move(write)) {
  for (const std::string& name : layout.metadata)
    keys_.push_back(known_meta_key(*layout.corpus, name, "columns", layout.place));
  write_(table_.header());
}

std::vector<ColumnHeading> Concordance::headings(const Layout& layout) const {
  using enum ColumnType;
  std::vector<ColumnHeading> all{{"record", kInteger}, {"id", kText}};
  all.insert(all.end(), layout.before.begin(), layout.before.end());
  all.push_back({"words", kIntegers});
  if (options_.cuts_text()) {
    all.insert(all.end(), {{"left", kText}, {"match", kText}, {"right", kText}});
  } else {
    all.push_back({"text", kText});
  }
  all.insert(all.end(), layout.after.begin(), layout.after.end());
  for (const std::string& name : layout.metadata) all.push_back({name, kText});
  for (const ColumnHeading& heading : all) {
    if (std::ranges::count(all, heading.name, &ColumnHeading::name) > 1)
      throw UsageError("the results would have two columns named " + excerpt(heading.name));
  }
  return all;
}

void Concordance::make(const Line& line, Bytes& lines) const {
  const bool sorts = !options_.sort_by.empty();
  Bytes aside;
  Table::Row row = table_.row(sorts ? aside : lines);
  row.integer(line.number).text(line.id);
  if (line.before) line.before(row);
  row.integers(word_numbers(line.forest, line.words));

  std::string key;
  if (options_.cuts_text()) {
    const KeyWordInContext words(line);
    words.write(options_.context.value_or(kNone), row);
    if (sorts) key = words.sort_key(options_.sort_by);
  } else {
    row.text(mark_words(line.forest, line.record, line.words));
  }
  if (line.after) line.after(row);
  std::string scratch;
  const RecordId stored = line.number - 1 - records_before_;
  for (const MetaKey& meta : keys_) row.text(meta.value(stored, scratch).value_or("_"));
  row.end();

  if (!sorts) return;
  for (const std::string_view part : {std::string_view(key), view(aside)}) {
    append(lines, bytes_of(part.size()));
    append(lines, part);
  }
}

void Concordance::take(std::string_view lines) {
  if (options_.sort_by.empty()) return write_(lines);
  waiting_ += lines;
}

std::vector<std::pair<std::string_view, std::string_view>> Concordance::keys_and_rows(
    std::string_view lines) {
  std::vector<std::pair<std::string_view, std::string_view>> parted;
  while (!lines.empty()) {
    const std::string_view key = take_counted(lines);
    parted.emplace_back(key, take_counted(lines));
  }
  return parted;
}

void Concordance::finish() {
  auto lines = keys_and_rows(waiting_);
  std::ranges::stable_sort(lines, {}, [](const auto& line) { return line.first; });
  for (const auto& [key, row] : lines) write_(row);
}

}  // namespace sentei
